import { type CheckResult, createCheckResult, skipCheck } from '../../../pipeline/gate/check.ts';
import { formatDay, listDays, parseDay } from '../../../support/days.ts';
import { formatCount, formatList, formatQuantity } from '../../../support/format.ts';
import { getStartDay } from '../local-time.ts';
import type { CheckContext } from './context.ts';
import { isLastDayComplete } from './last-day.ts';
import { formatPercent } from './violations.ts';

/** Below this usual count, a day with none or a few can be chance. A Poisson count of mean 10 is 0 once in 22,000 days. */
export const MIN_USUAL_COUNT = 10;

const WEEK_OFFSETS = [-28, -21, -14, -7, 7, 14, 21, 28];
const MIN_WEEKDAY_SAMPLES = 2;

/** Warns of days with no events, unless such a day is usual for the shop, as on a weekday on which it is closed. */
export function checkNoMissingDays(context: CheckContext): CheckResult {
  const { plan } = context;
  const eventCounts = countEventsByDay(context);
  const days = [...eventCounts.keys()];
  if (days.length === 0) return skipCheck('There are no days.');
  // Every day of a requested window should have events. An inferred window only bounds the days.
  const { from = days[0], to = days.at(-1) as string } = plan.windowInferred ? {} : plan.settings;
  const getUsualCount = createUsualCountGetter(eventCounts);
  const missing = listDays(from, to).filter((day) => !eventCounts.has(day) && getUsualCount(day) >= MIN_USUAL_COUNT);
  return createCheckResult(missing.length === 0, '0 missing days', formatQuantity(missing.length, 'missing day'), {
    detail: `No events on ${formatList(missing)}.`,
  });
}

/** Warns of days with under `minDayVolume` of their usual events, apart from a last day that is unfinished. */
export function checkNoSmallDays(context: CheckContext): CheckResult {
  const { limits } = context;
  const eventCounts = countEventsByDay(context);
  if (eventCounts.size < 3) return skipCheck('Fewer than three days have no usual size.');
  const getUsualCount = createUsualCountGetter(eventCounts);
  const violations = [...eventCounts]
    .map(([day, count]) => ({ day, count, usual: getUsualCount(day) }))
    .filter(({ count, usual }) => usual >= MIN_USUAL_COUNT && count < limits.minDayVolume * usual)
    .filter(({ day }) => !isUnfinished(context, day))
    .map(({ day, count, usual }) => `${day} (${formatCount(count)}, usually ${formatCount(usual)})`);
  return createCheckResult(violations.length === 0, '0 small days', formatQuantity(violations.length, 'small day'), {
    detail: `Under ${formatPercent(limits.minDayVolume)} of the usual events: ${formatList(violations)}.`,
  });
}

/** The events of each day that has any, in the order of the days. */
export function countEventsByDay({ totals }: CheckContext): Map<string, number> {
  return new Map([...totals.getGroups('eventsByDay')].map(([day, events]) => [day, events.getSum('events')]));
}

/** The lower median, or 0 for no values. */
export function getMedian(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[(values.length - 1) >> 1] ?? 0;
}

/** An export may end in the middle of any day, but one that ends early on the day before the run has probably stalled. */
function isUnfinished({ tables, users, plan: { settings } }: CheckContext, day: string): boolean {
  const ageInDays = parseDay(getStartDay(settings)) - parseDay(day);
  if (ageInDays <= 1) return ageInDays < 1;
  return day === tables.readRows('daily').at(-1)?.day && !isLastDayComplete(settings, tables, users().newestTime);
}

/** A day's usual count is the median of its weekday in the four weeks on each side, or in a short log that of all days. */
function createUsualCountGetter(counts: ReadonlyMap<string, number>): (day: string) => number {
  const days = [...counts.keys()];
  const overallMedian = getMedian([...counts.values()]);
  return (day) => {
    const weekdays = WEEK_OFFSETS.map((offset) => formatDay(parseDay(day) + offset)).filter(
      (other) => other >= days[0] && other <= days[days.length - 1],
    );
    return weekdays.length < MIN_WEEKDAY_SAMPLES
      ? overallMedian
      : getMedian(weekdays.map((other) => counts.get(other) ?? 0));
  };
}
