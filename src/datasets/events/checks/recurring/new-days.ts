import { type CheckResult, createCheckResult, skipCheck } from '../../../../pipeline/gate/check.ts';
import { formatDay, listDays, parseDay } from '../../../../support/days.ts';
import { formatCount, formatList, formatQuantity } from '../../../../support/format.ts';
import { getStartDay } from '../../local-time.ts';
import { countEventsByDay, getMedian, MIN_USUAL_COUNT } from '../day-volumes.ts';
import { isLastDayComplete } from '../last-day.ts';
import { formatPercent } from '../violations.ts';
import type { RecurringContext } from './context.ts';
import { readNewestEventTime } from './event-age.ts';

const WEEKS_BEFORE = [1, 2, 3, 4];
/** Events come in sessions, so a day's count is steady only with this many users. */
const MIN_USUAL_USERS = 20;

/** Fails if a new complete day has at most `minDayVolume` of its usual events. */
export function checkNewDayEvents(context: RecurringContext): CheckResult {
  const { minDayVolume } = context.limits;
  const [eventCounts, userCounts] = [countEventsByDay(context), readDailyColumn(context, 'dau')];
  const detail = `At most ${formatPercent(minDayVolume)} of the usual events`;
  return checkNewDays(context, 'small day', detail, (day) => {
    const [count, usual] = [eventCounts.get(day) ?? 0, getUsualCount(eventCounts, day)];
    const isSmall =
      minDayVolume > 0 && count <= minDayVolume * usual && getUsualCount(userCounts, day) >= MIN_USUAL_USERS;
    return isSmall ? `${formatCount(count)}, usually ${formatCount(usual)}` : undefined;
  });
}

/** Fails if a new complete day has no purchase, although its weekday usually has several buyers. */
export function checkNewDayPurchases(context: RecurringContext): CheckResult {
  const buyerCounts = readDailyColumn(context, 'buyers');
  return checkNewDays(context, 'empty day', 'No purchases', (day) => {
    const usual = getUsualCount(buyerCounts, day);
    return !buyerCounts.get(day) && usual >= MIN_USUAL_COUNT ? `usually ${formatQuantity(usual, 'buyer')}` : undefined;
  });
}

function checkNewDays(
  context: RecurringContext,
  noun: string,
  problem: string,
  findViolation: (day: string) => string | undefined,
): CheckResult {
  const { tables, previous, previousManifest, users, plan } = context;
  const [previousLastDay, lastDay] = [previous, tables].map((run) => run.readRows('daily').at(-1)?.day);
  if (!previousLastDay || !lastDay) return skipCheck('There are no days.');
  const startDay = getStartDay(plan.settings);
  const { startDay: previousStartDay = startDay } = previousManifest;
  const isComplete = (day: string) =>
    day < startDay && (day < lastDay || isLastDayComplete(plan.settings, tables, users().newestTime));
  // The published run checked its last day only if that was complete then.
  const wasComplete = (day: string) =>
    day < previousStartDay &&
    (day < previousLastDay ||
      (day === previousLastDay && isLastDayComplete(plan.settings, previous, readNewestEventTime(previous.directory))));
  const [firstDay] = [previousLastDay, previousStartDay].sort();
  const violations = listDays(firstDay, lastDay).flatMap((day) => {
    const violation = findViolation(day);
    return violation && isComplete(day) && !wasComplete(day) ? `${day} (${violation})` : [];
  });
  return createCheckResult(violations.length === 0, formatQuantity(0, noun), formatQuantity(violations.length, noun), {
    detail: `${problem} on ${formatList(violations)}. Check the export and the tracking of ${violations.length > 1 ? 'these days' : 'that day'}.`,
  });
}

/** The lower median of the same weekday in the four weeks before `day`, or 0 in the first week of `counts`. */
function getUsualCount(counts: ReadonlyMap<string, number>, day: string): number {
  const [firstDay] = counts.keys();
  const weekdays = WEEKS_BEFORE.map((weeks) => formatDay(parseDay(day) - 7 * weeks)).filter(
    (other) => other >= firstDay,
  );
  return getMedian(weekdays.map((other) => counts.get(other) ?? 0));
}

function readDailyColumn({ tables }: RecurringContext, column: 'dau' | 'buyers'): Map<string, number> {
  return new Map(tables.readRows('daily').map((row) => [row.day, row[column]]));
}
