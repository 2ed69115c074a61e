// Synthetic search results in the Web API's shape, for the demo, the tests and the benchmark.
import { randomFraction, randomInt32 } from '../../events/synthetic/random.ts';
import { getSnapshotDay, getSnapshotPath } from '../../spotify/landing.ts';
import { localFiles } from '../../storage/local.ts';
import { formatDay, parseDay } from '../../support/days.ts';

const DEMO = { genres: ['j-rock', 'j-pop', 'k-pop'], days: 14, pages: 4 };
const PAGE = 10;
const ADJECTIVES = ['Paper', 'Neon', 'Quiet', 'Salt', 'Velvet', 'Static', '真夜中の', '青い', '새벽', '푸른'];
const NOUNS = ['Lanterns', 'Harbour', 'Comet', 'Orchard', 'Signal', 'Tramline', '灯台', '水車', '물레방아', '등대'];

export interface SyntheticSearch {
  /** Represents the genre: each seed has its own tracks. */
  seed: number;
  /** Popularity varies with it. */
  day: number;
  offset: number;
  limit?: number;
  total: number;
  /** The countries that each track and album lists, as they do where a request names no market. */
  markets?: readonly string[];
}

/** One page of a search for tracks. */
export function createSyntheticPage({ seed, day, offset, limit = PAGE, total, markets }: SyntheticSearch) {
  const length = Math.max(0, Math.min(limit, total - offset));
  const items = Array.from({ length }, (_, index) => createSyntheticTrack(seed, offset + index, day, markets));
  return { href: createLink(`v1/search?offset=${offset}`), limit, next: null, offset, previous: null, total, items };
}

/** Writes 14 days of synthetic snapshots, ending today. */
export async function writeDemoSnapshots(directory: string, now: number): Promise<void> {
  const firstDay = parseDay(getSnapshotDay(now)) - DEMO.days + 1;
  const landings = DEMO.genres.flatMap((genre, seed) =>
    Array.from({ length: DEMO.days }, (_, day) => {
      const pages = Array.from({ length: DEMO.pages }, (_, page) => ({
        tracks: createSyntheticPage({ seed, day, offset: page * PAGE, total: DEMO.pages * PAGE }),
      }));
      const path = getSnapshotPath(directory, genre, formatDay(firstDay + day));
      return localFiles.write(path, pages.map((page) => `${JSON.stringify(page)}\n`).join(''));
    }),
  );
  await Promise.all(landings);
}

function createSyntheticTrack(seed: number, index: number, day: number, available_markets?: readonly string[]) {
  const key = randomInt32(seed, index);
  const pick = (nth: number, choices: number): number => Math.floor(randomFraction(key, nth) * choices);
  const artists = Array.from({ length: pick(0, 5) === 0 ? 2 : 1 }, (_, nth) => {
    const artist = randomInt32(seed + 1000, pick(1, 12) + nth);
    return { ...createEntity('artist', artist), name: `${createTitle(artist)} (synthetic)` };
  });
  const album = randomInt32(key, 2);
  const drift = 4 * Math.sin(day / 4 + seed * 2) + 6 * randomFraction(key, 100 + day);
  return {
    album: {
      album_type: pick(3, 3) === 0 ? 'single' : 'album',
      artists,
      available_markets,
      ...createEntity('album', album),
      images: [640, 300, 64].map((size) => ({
        height: size,
        url: createLink(`image/${size}${createId(album)}`),
        width: size,
      })),
      name: createTitle(album),
      release_date: `${2005 + pick(4, 20)}-0${1 + pick(5, 9)}-1${pick(6, 10)}`,
      release_date_precision: 'day',
      total_tracks: 12,
    },
    artists,
    available_markets,
    disc_number: 1,
    duration_ms: 150_000 + pick(7, 150_000),
    explicit: pick(8, 20) === 0,
    external_ids: { isrc: `ZZ${String(key >>> 0).padStart(10, '0')}` },
    ...createEntity('track', key),
    is_local: false,
    name: createTitle(key),
    popularity: Math.round(30 + 7 * (seed % 3) + pick(9, 42) + drift),
    preview_url: null,
    track_number: 1 + pick(10, 12),
  };
}

function createEntity(type: string, key: number) {
  const id = createId(key);
  return {
    external_urls: { spotify: createLink(`${type}/${id}`) },
    href: createLink(`v1/${type}s/${id}`),
    id,
    type,
    uri: `synthetic:${type}:${id}`,
  };
}

function createId(key: number): string {
  return [1, 2, 3]
    .map((nth) => (randomInt32(key, nth) >>> 0).toString(36).padStart(7, '0'))
    .join('')
    .padEnd(22, 'S');
}

function createTitle(key: number): string {
  return [ADJECTIVES, NOUNS]
    .map((words, nth) => words[Math.floor(randomFraction(key, 50 + nth) * words.length)])
    .join(' ');
}

function createLink(path: string): string {
  return `https://synthetic.invalid/${path}`;
}
