import { type CheckResult, createCheckResult, skipCheck } from '../../../../pipeline/gate/check.ts';
import { formatCount, formatList, formatShare } from '../../../../support/format.ts';
import { sumBy } from '../../../../support/sum.ts';
import { compareFiles } from '../../changes/compare-files.ts';
import { isRecurring, readManifest } from '../../changes/manifest.ts';
import { getStartDay } from '../../local-time.ts';
import { sumBehaviorCounts } from '../../table-reader.ts';
import type { CheckContext, Rules } from '../context.ts';
import { formatPercent } from '../violations.ts';
import type { RecurringContext } from './context.ts';
import { checkEventAge } from './event-age.ts';
import type { RECURRING_CHECKS } from './names.ts';
import { checkNewDayEvents, checkNewDayPurchases } from './new-days.ts';
import { checkNewFiles } from './new-files.ts';
import { checkRollback } from './rollback.ts';

/** Checks a run against the published one, to catch an export that went wrong since. */
export const recurring: Record<(typeof RECURRING_CHECKS)[number], Rules[string]> = {
  input_holds_up: ['hard', requireRecurring(checkInputRemains)],
  new_files_complete: ['hard', requireRecurring(checkNewFiles)],
  new_days_have_events: ['hard', requireRecurring(checkNewDayEvents)],
  new_days_have_purchases: ['hard', requireRecurring(checkNewDayPurchases)],
  events_recent: ['hard', requireRecurring(checkEventsRecent)],
  rollback_holds: ['hard', checkRollback],
};

function requireRecurring(
  evaluate: (context: RecurringContext) => CheckResult | Promise<CheckResult>,
): Rules[string][1] {
  return (context: CheckContext) => {
    const { previous, tables } = context;
    if (!previous) return skipCheck('There is no earlier run to compare with.');
    const [previousManifest, manifest] = [previous, tables].map(({ directory }) => readManifest(directory));
    if (!isRecurring(previousManifest, manifest)) return skipCheck('The published run named other inputs.');
    const fileChanges = compareFiles(previousManifest.files, manifest.files);
    return evaluate({ ...context, previous, previousManifest, manifest, fileChanges });
  };
}

/** Compares day by day, since a rotated log may be as large as the one that it replaced. */
function checkInputRemains({ tables, previous, fileChanges, plan, limits }: RecurringContext): CheckResult {
  const files = [...fileChanges.removed, ...fileChanges.changed].map(({ name }) => name);
  if (files.length === 0) return createCheckResult(true, 'the published files', 'the published files');
  const { from, to } = plan.settings;
  const eventCounts = new Map(tables.readRows('daily').map((row) => [row.day, sumBehaviorCounts(row)]));
  const publishedDays = previous.readRows('daily').filter(({ day }) => day >= (from ?? day) && day <= (to ?? day));
  const publishedCount = sumBy(publishedDays, sumBehaviorCounts);
  const lostCount = sumBy(publishedDays, (row) =>
    Math.max(0, sumBehaviorCounts(row) - (eventCounts.get(row.day) ?? 0)),
  );
  return createCheckResult(
    lostCount <= limits.maxVolumeDrop * publishedCount,
    `at most ${formatPercent(limits.maxVolumeDrop)} of the published events lost`,
    formatShare(lostCount, publishedCount),
    {
      detail:
        `The published days have lost ${formatCount(lostCount)} of ${formatCount(publishedCount)} events, so returning users would count as new. ` +
        `Restore the files that were removed or replaced: ${formatList(files)}.`,
      files,
    },
  );
}

function checkEventsRecent(context: RecurringContext): CheckResult {
  const { maxAgeHours } = context.config.nightly;
  const { to, startedAt } = context.plan.settings;
  if (maxAgeHours === undefined) return skipCheck('nightly.maxAgeHours is not set.');
  if (to && to < getStartDay(context.plan.settings)) return skipCheck('The window ends in the past.');
  return checkEventAge(context.users().newestTime, startedAt, maxAgeHours);
}
