import * as v from 'valibot';
import { RunError } from '../support/errors.ts';
import type { SpotifyClient } from './client.ts';
import type { SpotifyConfig } from './config.ts';

const SEARCH_PAGE_SIZE = 10;
const PLAYLIST_PAGE_SIZE = 50;
/** Twice what a playlist can hold. */
const MAX_PLAYLIST_ENTRIES = 20_000;

const pageSchema = v.object({
  items: v.array(v.unknown()),
  offset: v.pipe(v.number(), v.integer()),
  next: v.nullish(v.pipe(v.string(), v.url())),
});
const responseSchema = v.union([
  pageSchema,
  v.pipe(
    v.object({ tracks: pageSchema }),
    v.transform(({ tracks }) => tracks),
  ),
]);

/** One response, and the number of entries in it that are not null. */
export interface Page {
  bytes: Buffer;
  entries: number;
}

/** A genre's pages: those of its playlists, or else of a search in each market. */
export async function fetchGenre(client: SpotifyClient, genre: string, config: SpotifyConfig): Promise<Page[]> {
  const createUrl = (path: string, query: Record<string, string>): URL =>
    new URL(`${config.apiUrl.replace(/\/$/, '')}/${path}?${new URLSearchParams(query)}`);
  const pages: Page[] = [];
  if (Object.hasOwn(config.playlists, genre)) {
    for (const id of config.playlists[genre]) {
      const firstUrl = createUrl(`playlists/${id}/items`, { market: config.markets[0] });
      pages.push(...(await fetchPages(client, firstUrl, PLAYLIST_PAGE_SIZE, MAX_PLAYLIST_ENTRIES)));
    }
  } else {
    const q = genre.includes(' ') ? `genre:"${genre}"` : `genre:${genre}`;
    for (const market of config.markets) {
      pages.push(
        ...(await fetchPages(
          client,
          createUrl('search', { type: 'track', q, market }),
          SEARCH_PAGE_SIZE,
          config.tracks,
        )),
      );
    }
  }
  return pages;
}

async function fetchPages(client: SpotifyClient, firstUrl: URL, pageSize: number, maxEntries: number): Promise<Page[]> {
  const pages: Page[] = [];
  for (let url = firstUrl, offset = 0; offset < maxEntries; ) {
    url.searchParams.set('limit', String(Math.min(pageSize, maxEntries - offset)));
    const { bytes, json } = await client(url);
    const { success, output: page } = v.safeParse(responseSchema, json);
    if (!success) throw new RunError(`Spotify's response to ${url.pathname} is not a page of tracks`);
    if (page.offset !== offset)
      throw new RunError(`Spotify sent offset ${page.offset} in place of the requested ${offset}`);
    pages.push({ bytes, entries: page.items.filter((item) => item !== null).length });
    if (!page.next || page.items.length === 0) break;
    url = new URL(page.next);
    const nextOffset = Number(url.searchParams.get('offset'));
    if (!(nextOffset > offset)) throw new RunError(`Spotify's paging link does not advance past offset ${offset}`);
    offset = nextOffset;
  }
  return pages;
}
