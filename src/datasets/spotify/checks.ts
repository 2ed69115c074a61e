import { type Check, type CheckDomain, type CheckResult, createCheckResult } from '../../pipeline/gate/check.ts';
import { expectNone } from '../../pipeline/gate/violations.ts';
import { TableChecks } from '../../pipeline/tables/checks.ts';
import { getSnapshotDay } from '../../spotify/landing.ts';
import { parseDay } from '../../support/days.ts';
import { formatCount, formatList, formatQuantity } from '../../support/format.ts';
import { sumBy } from '../../support/sum.ts';
import { type CheckedTables, readCheckedTables } from './checked-tables.ts';
import { checkArtists, checkAverages, checkTopTracks } from './consistency.ts';
import type { SpotifyRunContext } from './context.ts';
import type { SpotifyPlan } from './plan.ts';
import { ENTRY_STATUSES } from './summary.ts';
import { tracksTable } from './tables.ts';

/** The checks of the Spotify tables in a run's directory. */
export function createSpotifyChecks(context: SpotifyRunContext): Check[] {
  const { directory, startedAt, config, plan, tables } = context;
  const tableChecks = new TableChecks(context);
  let checkedTables: Promise<CheckedTables> | undefined;
  const createCheck = (
    name: string,
    domain: CheckDomain,
    level: Check['level'],
    evaluate: (checkedTables: CheckedTables) => CheckResult,
  ): Check => ({
    name: `spotify_${name}`,
    domain,
    level,
    async evaluate() {
      checkedTables ??= readCheckedTables(directory);
      return evaluate(await checkedTables);
    },
  });
  const today = getSnapshotDay(startedAt * 1000);
  const goldTables = tables.filter((table) => table !== tracksTable);
  return [
    createCheck('entries_add_up', 'completeness', 'hard', checkEntryTotals),
    createCheck('tracks_kept', 'completeness', 'hard', checkTracksKept),
    createCheck('tracks_unique', 'uniqueness', 'hard', () => tableChecks.checkUniqueKeys([tracksTable])),
    createCheck('keys_unique', 'uniqueness', 'hard', () => tableChecks.checkUniqueKeys(goldTables)),
    ...tableChecks.createRowChecks(tables),
    createCheck('averages_agree', 'consistency', 'hard', checkAverages),
    createCheck('artists_agree', 'consistency', 'hard', checkArtists),
    createCheck('top_tracks_agree', 'consistency', 'hard', checkTopTracks),
    createCheck('snapshots_have_tracks', 'completeness', 'soft', (files) => checkSnapshotsHaveTracks(files, plan)),
    createCheck('snapshots_fresh', 'business', 'soft', (files) =>
      checkFreshness(files, today, config.spotify.staleAfterDays),
    ),
    createCheck('has_popularity', 'completeness', 'soft', checkPopularityPresent),
  ];
}

function checkEntryTotals({ summary: { entries }, totals }: CheckedTables): CheckResult {
  const kept = sumBy(totals.values(), ({ trackCount }) => trackCount);
  const counted = sumBy(ENTRY_STATUSES, (status) => (status === 'kept' ? kept : entries[status]));
  return createCheckResult(
    counted === entries.read,
    `${formatCount(entries.read)} read`,
    `${formatCount(counted)} accounted for`,
  );
}

function checkTracksKept({ current, summary }: CheckedTables): CheckResult {
  const detail = summary.entries.below_minimum > 0 ? 'Lower spotify.minPopularity.' : 'No response lists a track.';
  return createCheckResult(current.length > 0, 'at least 1 track', formatQuantity(current.length, 'track'), { detail });
}

function checkSnapshotsHaveTracks({ summary }: CheckedTables, { files }: SpotifyPlan): CheckResult {
  const getSnapshotNames = (list: { genre: string; day: string }[]) =>
    new Set(list.map(({ genre, day }) => `${genre}/${day}`));
  return expectNone([...getSnapshotNames(files).difference(getSnapshotNames(summary.snapshots))], 'empty snapshot');
}

function checkFreshness({ newest }: CheckedTables, today: string, maxDays: number): CheckResult {
  const getDistanceInDays = (day: string): number => Math.abs(parseDay(today) - parseDay(day));
  const stale = [...newest]
    .filter(([, day]) => getDistanceInDays(day) > maxDays)
    .map(([genre, day]) => `${genre} is of ${day}`);
  return createCheckResult(
    stale.length === 0,
    `within ${formatQuantity(maxDays, 'day')} of ${today}`,
    formatList(stale) || 'all',
    {
      detail: 'Run `millrace spotify fetch`, or raise spotify.staleAfterDays.',
    },
  );
}

function checkPopularityPresent({ current }: CheckedTables): CheckResult {
  const rated = current.filter((row) => row.popularity !== null).length;
  return createCheckResult(rated > 0, 'at least 1 track', formatQuantity(rated, 'track'), {
    detail: 'Spotify gave no track a popularity, so the averages are empty and top tracks go by position.',
  });
}
