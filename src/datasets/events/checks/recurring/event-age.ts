import { join } from 'node:path';
import prettyMs from 'pretty-ms';
import { type CheckResult, createCheckResult, skipCheck } from '../../../../pipeline/gate/check.ts';
import { readTableSummary } from '../../remote-tables/summary.ts';
import { EMPTY, LAST_TS, UserCursor } from '../user-cursor.ts';

/** Fails if `newestTime` is more than `maxAgeHours` before `now`. Both times are Unix seconds. */
export function checkEventAge(newestTime: number, now: number, maxAgeHours: number): CheckResult {
  if (newestTime === EMPTY) return skipCheck('No event was kept.');
  const age = prettyMs(Math.max(0, now - newestTime) * 1000, { unitCount: 2 });
  const newest = Temporal.Instant.fromEpochMilliseconds(newestTime * 1000);
  return createCheckResult(now - newestTime <= maxAgeHours * 3600, `at most ${maxAgeHours}h old`, `${age} old`, {
    detail: `The newest event, at ${newest}, is ${age} old, and nightly.maxAgeHours is ${maxAgeHours}. Check that the export still runs.`,
  });
}

/** The Unix seconds of the newest event in a run's directory, or `EMPTY` if it has none. */
export function readNewestEventTime(directory: string): number {
  const summary = readTableSummary(directory, 'users');
  if (summary) return Object.values(summary.lastTimes).at(-1) ?? EMPTY;
  using row = new UserCursor(join(directory, 'users.csv'));
  let newestTime = EMPTY;
  while (row.advance()) newestTime = Math.max(newestTime, row.numbers[LAST_TS]);
  return newestTime;
}
