// Checks that the gold tables equal what `tracks.csv` implies.
import type { CheckResult } from '../../pipeline/gate/check.ts';
import { listRatioErrors } from '../../pipeline/gate/ratio.ts';
import { expectNone } from '../../pipeline/gate/violations.ts';
import type { CheckedTables } from './checked-tables.ts';
import { TOP_TRACK_COUNT } from './tables.ts';

type KeyedValue = readonly [key: string, value: number | null];

/** Checks the track count and average popularity of each snapshot, and of each genre's newest snapshot. */
export function checkAverages({ totals, newest, trend, genres }: CheckedTables): CheckResult {
  const compare = (table: string, snapshots: Set<string>, rows: typeof trend): string[] => {
    const getSnapshot = (row: (typeof trend)[number]) => `${row.genre}/${row.snapshot_day}`;
    const expected = [...totals].filter(([snapshot]) => snapshots.has(snapshot));
    return [
      ...listDifferences(
        table,
        expected.map(([snapshot, { trackCount }]) => [snapshot, trackCount]),
        rows.map((row) => [getSnapshot(row), row.tracks]),
      ),
      ...rows.flatMap((row) => {
        const { popularitySum = 0, ratedCount = 0 } = totals.get(getSnapshot(row)) ?? {};
        return listRatioErrors(`${table} of ${getSnapshot(row)}`, row.popularity_avg, popularitySum, ratedCount);
      }),
    ];
  };
  const newestRows = genres.map((row) => ({ ...row, snapshot_day: newest.get(row.genre) ?? '' }));
  const newestSnapshots = new Set([...newest].map(([genre, day]) => `${genre}/${day}`));
  return expectNone(
    [
      ...compare('popularity_trend', new Set(totals.keys()), trend),
      ...compare('popularity_by_genre', newestSnapshots, newestRows),
    ],
    'difference',
  );
}

/** Checks each artist's track count. */
export function checkArtists({ current, artists }: CheckedTables): CheckResult {
  const trackIds = new Map<string, Set<string>>();
  for (const row of current) {
    for (const id of JSON.parse(row.artist_ids)) if (id) trackIds.getOrInsert(id, new Set()).add(row.track_id);
  }
  const expected = [...trackIds].map(([id, tracks]): KeyedValue => [id, tracks.size]);
  const actual = artists.map((row): KeyedValue => [row.artist_id, row.tracks]);
  return expectNone(listDifferences('popularity_by_artist', expected, actual), 'difference');
}

/** Checks the popularity at each rank of each genre. */
export function checkTopTracks({ current, top }: CheckedTables): CheckResult {
  const expected = [...Map.groupBy(current, (row) => row.genre)].flatMap(([genre, rows]) =>
    rows
      .sort((a, b) => (b.popularity ?? -1) - (a.popularity ?? -1))
      .slice(0, TOP_TRACK_COUNT)
      .map((row, index): KeyedValue => [`${genre} #${index + 1}`, row.popularity]),
  );
  const actual = top.map((row): KeyedValue => [`${row.genre} #${row.rank}`, row.popularity]);
  return expectNone(listDifferences('top_tracks', expected, actual), 'difference');
}

function listDifferences(table: string, expectedValues: KeyedValue[], actualValues: KeyedValue[]): string[] {
  const [expected, actual] = [new Map(expectedValues), new Map(actualValues)];
  const format = (value?: number | null) => (value === undefined ? 'no row' : (value ?? 'an empty cell'));
  return [...new Set([...expected.keys(), ...actual.keys()])]
    .filter((key) => expected.get(key) !== actual.get(key))
    .map(
      (key) => `${table} has ${format(actual.get(key))} for ${key}, and tracks.csv gives ${format(expected.get(key))}`,
    );
}
