import { join } from 'node:path';
import { formatDay, parseDay } from '../../../support/days.ts';
import { sumBy } from '../../../support/sum.ts';
import { FIRST_TS, LAST_TS, UserCursor } from '../checks/user-cursor.ts';
import { readTableSummary } from '../remote-tables/summary.ts';
import { type Row, sumBehaviorCounts } from '../table-reader.ts';
import type { ReportSource } from './source.ts';

/** A last day with under this share of the recent median of users holds stray events only. */
const STRAY_DAY_SHARE = 0.2;
const RECENT_DAY_COUNT = 28;

/** A day is incomplete if it has no event in the hours that usually hold this share of its events and this many users. */
const [EDGE_SHARE, EDGE_USER_COUNT] = [0.05, 3];

/** Days since 1970-01-01, with both ends included. It is empty if `last` is before `first`. */
export interface DayRange {
  first: number;
  last: number;
}

/** The days that the input covers from start to end. An export often starts or ends in the middle of a day. */
export function findWholeDays(source: ReportSource): DayRange {
  const daily = source.readRows('daily');
  const recentUsers = daily.slice(-RECENT_DAY_COUNT).map(({ dau }) => dau);
  const medianUsers = recentUsers.sort((a, b) => a - b)[recentUsers.length >> 1];
  const firstDay = daily[0].day;
  const lastDay = daily.findLast(({ dau }) => dau >= STRAY_DAY_SHARE * medianUsers)?.day ?? firstDay;

  const { timezone, startedAt = Number.POSITIVE_INFINITY } = source.settings;
  const getSeconds = (day: string, hours: number) =>
    Temporal.PlainDateTime.from(day).add({ hours }).toZonedDateTime(timezone).epochMilliseconds / 1000;
  const { directory } = source;

  const edgeShare = Math.max(EDGE_SHARE, EDGE_USER_COUNT / medianUsers);
  const hours = source.readRows('hourly');
  const [earlyHour, lateHour] = [findEdgeHour(hours, edgeShare), findEdgeHour(hours.toReversed(), edgeShare)];
  const end = getSeconds(lastDay, 24);
  const startsLate =
    earlyHour !== undefined && !hasUserBetween(directory, FIRST_TS, -Infinity, getSeconds(firstDay, earlyHour + 1));
  const endsEarly =
    startedAt < end ||
    (lateHour !== undefined && !hasUserBetween(directory, LAST_TS, getSeconds(lastDay, lateHour), end));
  return { first: parseDay(firstDay) + Number(startsLate), last: parseDay(lastDay) - Number(endsEarly) };
}

/** The days of a range, as YYYY-MM-DD. */
export function listRangeDays({ first, last }: DayRange): string[] {
  return Array.from({ length: last - first + 1 }, (_, offset) => formatDay(first + offset));
}

/** Whether a user's time in `column` is in `start..end`, with an exclusive end. It stops at the first match. */
function hasUserBetween(directory: string, column: number, start: number, end: number): boolean {
  const times = readTableSummary(directory, 'users')?.[column === FIRST_TS ? 'firstTimes' : 'lastTimes'];
  if (times) return Object.values(times).some((time) => time >= start && time < end);
  using user = new UserCursor(join(directory, 'users.csv'));
  while (user.advance()) if (user.numbers[column] >= start && user.numbers[column] < end) return true;
  return false;
}

/** The hour in which the running total of `hours` reaches `share` of all events. */
function findEdgeHour(hours: Row<'hourly'>[], share: number): number | undefined {
  let remainder = share * sumBy(hours, sumBehaviorCounts);
  for (const row of hours) {
    remainder -= sumBehaviorCounts(row);
    if (remainder <= 0) return row.hour;
  }
}
