import { readFileSync } from 'node:fs';
import { join } from 'node:path';

const MARCH_FIRST = Date.UTC(2024, 2, 1) / 1000;

/** Generates a synthetic five-column log in which every user views each day, and some cart, favourite and buy. */
export function generateShopLog({ users = 12, days = 4, firstDay = 0 } = {}) {
  const lines = [];
  for (let user = 1; user <= users; user++) {
    for (let day = firstDay + (user % 2); day < firstDay + days; day++) {
      const behaviors = [
        'pv',
        'pv',
        user % 2 === 0 && 'cart',
        user % 5 === 0 && 'fav',
        (user + day) % 3 === 0 && user > 3 && 'buy',
      ];
      for (const [step, behavior] of behaviors.filter(Boolean).entries()) {
        lines.push(
          `${user},${step},${user % 3},${behavior},${MARCH_FIRST + day * 86_400 + (user % 20) * 3600 + step}\n`,
        );
      }
    }
  }
  return lines.join('');
}

/** Creates synthetic Spotify snapshots of today, as files for `createDirectory`. */
export function createSnapshotFiles(tracks = [{ name: 'Waterwheel', popularity: 70 }], genre = 'j-pop') {
  const items = tracks.map((track, index) => ({
    type: 'track',
    id: `t${index}`,
    artists: [{ id: 'a', name: 'Sluice' }],
    ...track,
  }));
  return {
    [`snapshots/${genre}/${new Date().toISOString().slice(0, 10)}/1.json`]: JSON.stringify({ tracks: { items } }),
  };
}

/** Reads the `run.json` in a run's directory. */
export function readRunRecord(...directory) {
  return JSON.parse(readFileSync(join(...directory, 'run.json'), 'utf8'));
}
