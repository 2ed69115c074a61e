import { appendFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Track } from '../../../jobs/spotify_flatten/track.ts';
import { formatCsvLine } from '../../formats/csv/format.ts';
import { compareBytes } from '../../support/compare-bytes.ts';
import type { Columns, TableDefinition } from '../../tables/definition.ts';
import { getTableFileName, listColumnNames } from '../../tables/lookup.ts';
import { computeArtistPopularity, selectTopTracks, summarizePopularity } from './gold.ts';
import type { SpotifySummary } from './summary.ts';
import {
  artistsTable,
  genresTable,
  SPOTIFY_TABLES,
  toCell,
  topTracksTable,
  tracksTable,
  trendTable,
} from './tables.ts';

/** Writes the five tables. Only each genre's newest snapshot is held in memory. */
export async function writeTables(directory: string, snapshots: AsyncIterable<Track[]>, minPopularity: number) {
  const append = <C extends Columns>(table: TableDefinition<C>, rows: Record<keyof C, unknown>[]): Promise<void> => {
    const columns = listColumnNames(table);
    const lines = rows.map((row) => formatCsvLine(columns.map((column) => toCell(row[column]))));
    return appendFile(join(directory, getTableFileName(table)), lines.join(''));
  };
  for (const table of SPOTIFY_TABLES)
    await writeFile(join(directory, getTableFileName(table)), formatCsvLine(listColumnNames(table)));

  const found = { snapshots: [] as SpotifySummary['snapshots'], kept: 0, below_minimum: 0 };
  const newest = new Map<string, Track[]>();
  for await (const listed of snapshots) {
    const [day, genre] = [String(listed[0].snapshot_day), String(listed[0].genre)];
    const tracks = listed.filter(({ popularity }) => minPopularity === 0 || (popularity ?? Infinity) >= minPopularity);
    found.snapshots.push({ day, genre });
    found.kept += tracks.length;
    found.below_minimum += listed.length - tracks.length;
    newest.set(genre, tracks);
    await append(tracksTable, tracks);
    await append(trendTable, summarizeSnapshot(tracks));
  }

  const current = [...newest].sort(([a], [b]) => compareBytes(a, b)).map(([, tracks]) => tracks);
  await append(genresTable, current.flatMap(summarizeSnapshot));
  await append(artistsTable, computeArtistPopularity(current.flat()));
  await append(topTracksTable, current.flatMap(selectTopTracks));
  return found;
}

/** A snapshot's summary row, or no row if it has no tracks. */
function summarizeSnapshot(tracks: Track[]) {
  return tracks
    .slice(0, 1)
    .map((first) => ({ ...first, ...summarizePopularity(tracks.map(({ popularity }) => popularity)) }));
}
