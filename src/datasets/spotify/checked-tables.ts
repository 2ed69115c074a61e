import { readTableRows } from '../../pipeline/tables/read-rows.ts';
import type { TableRow } from '../../tables/definition.ts';
import { readSummary } from './summary.ts';
import { artistsTable, genresTable, topTracksTable, tracksTable, trendTable } from './tables.ts';

/** The sums of one snapshot's rows in `tracks.csv`. */
export interface SnapshotTotals {
  trackCount: number;
  /** The number of tracks that have a popularity. */
  ratedCount: number;
  popularitySum: number;
}

/** Reads what the checks need from the Spotify files in a run's directory. */
export async function readCheckedTables(directory: string) {
  const summary = await readSummary(directory);
  const newest = new Map(summary.snapshots.map(({ genre, day }) => [genre, day]));
  const totals = new Map<string, SnapshotTotals>();
  const current: TableRow<typeof tracksTable.columns>[] = [];
  for (const row of readTableRows(directory, tracksTable)) {
    if (newest.get(row.genre) === row.snapshot_day) current.push(row);
    const total = totals.getOrInsert(`${row.genre}/${row.snapshot_day}`, {
      trackCount: 0,
      ratedCount: 0,
      popularitySum: 0,
    });
    total.trackCount++;
    total.ratedCount += row.popularity === null ? 0 : 1;
    total.popularitySum += row.popularity ?? 0;
  }
  return {
    summary,
    /** Each genre's newest day. */
    newest,
    /** By `GENRE/DAY`. */
    totals,
    /** The tracks of the newest snapshots. */
    current,
    trend: [...readTableRows(directory, trendTable)],
    genres: [...readTableRows(directory, genresTable)],
    artists: [...readTableRows(directory, artistsTable)],
    top: [...readTableRows(directory, topTracksTable)],
  };
}

export type CheckedTables = Awaited<ReturnType<typeof readCheckedTables>>;
