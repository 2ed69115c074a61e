import { getDateParts } from '../../../report/format.ts';
import { formatDay } from '../../../support/days.ts';
import type { DayRange } from './whole-days.ts';

export type Grain = 'day' | 'week' | 'month';

const DAY_MILLISECONDS = 86_400_000;

/** The day, week or month that is `offset` after the one that holds `day`. 1970-01-05, day 4, was a Monday. */
export function getPeriod(grain: Grain, day: number, offset = 0): DayRange {
  if (grain === 'day') return { first: day + offset, last: day + offset };
  if (grain === 'week') {
    const first = 7 * (Math.floor((day - 4) / 7) + offset) + 4;
    return { first, last: first + 6 };
  }
  const date = new Date(day * DAY_MILLISECONDS);
  const getStart = (months: number) => Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + months) / DAY_MILLISECONDS;
  return { first: getStart(offset), last: getStart(offset + 1) - 1 };
}

/** The periods that lie wholly inside `range`. */
export function listWholePeriods(grain: Grain, range: DayRange): DayRange[] {
  const periods = [];
  for (
    let period = getPeriod(grain, range.first);
    period.last <= range.last;
    period = getPeriod(grain, period.last + 1)
  ) {
    if (period.first >= range.first) periods.push(period);
  }
  return periods;
}

/** A short name for the period that starts on a day, such as `6 Jan` or `Jan 2025`. */
export function formatPeriod(grain: Grain, firstDay: number): string {
  const { date, month, year } = getDateParts(formatDay(firstDay));
  return grain === 'month' ? `${month} ${year}` : `${date} ${month}`;
}
