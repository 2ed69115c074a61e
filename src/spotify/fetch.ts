import { openStorage, parseLocation } from '../storage/location.ts';
import { getErrorMessage, InputError, RunError } from '../support/errors.ts';
import { sumBy } from '../support/sum.ts';
import { createClient } from './client.ts';
import type { SpotifyConfig } from './config.ts';
import type { Credentials } from './credentials.ts';
import { getSnapshotDay, getSnapshotPath } from './landing.ts';
import { fetchGenre } from './paging.ts';

const NEWLINE = Buffer.from('\n');

/** The result of fetching one genre. */
export type FetchResult = { genre: string; entries: number; file: string } | { genre: string; problem: string };

/** Writes today's snapshot of each genre to the landing directory. A genre that fails does not stop the others. */
export async function* fetchSnapshots(credentials: Credentials, config: SpotifyConfig): AsyncGenerator<FetchResult> {
  const location = parseLocation(config.landing);
  const storage = await openStorage(location);
  const client = createClient(credentials, config);
  const day = getSnapshotDay(Date.now());

  async function fetchSnapshot(genre: string): Promise<FetchResult> {
    const path = getSnapshotPath(location.path, genre, day);
    const hasEarlierSnapshot = (await storage.stat(path)) !== undefined;
    const pages = await fetchGenre(client, genre, config);
    const entries = sumBy(pages, (page) => page.entries);
    if (entries === 0) throw new RunError('Spotify lists no tracks');
    if (hasEarlierSnapshot && pages.some((page) => page.entries === 0)) {
      throw new RunError("a page of Spotify's response is empty, so today's earlier snapshot is kept");
    }
    await storage.write(path, Buffer.concat(pages.flatMap(({ bytes }) => [bytes, NEWLINE])));
    return { genre, entries, file: getSnapshotPath(config.landing.replace(/\/$/, ''), genre, day) };
  }

  for (const genre of new Set([...config.genres, ...Object.keys(config.playlists)])) {
    yield await fetchSnapshot(genre).catch((error: unknown) => {
      if (error instanceof InputError) throw error;
      return { genre, problem: getErrorMessage(error) };
    });
  }
}
