import { BEHAVIORS, BUY } from '../../../events/model.ts';
import { type CheckResult, skipCheck } from '../../../pipeline/gate/check.ts';
import { expectNone } from '../../../pipeline/gate/violations.ts';
import { parseDay } from '../../../support/days.ts';
import { sumBy } from '../../../support/sum.ts';
import type { ColumnTotals } from './column-totals.ts';
import type { CheckContext, Rules } from './context.ts';
import { listDifferences, listKeys, listRangeErrors } from './violations.ts';

/** Checks the tables of events, users and sessions over time against each other. */
export const activityConsistency: Rules = {
  daily_events_match_daily: ['hard', checkDailyEvents],
  active_users_match_daily: ['hard', checkActiveUsers],
  sessions_match_events: ['hard', checkSessions],
  cohorts_match_active_users: ['hard', checkCohorts],
  breakdowns_match_daily: ['hard', checkBreakdowns],
};

function checkDailyEvents({ tables, totals }: CheckContext): CheckResult {
  const daily = new Map(tables.readRows('daily').map((row) => [row.day, row]));
  const violations = listKeys(daily, totals.getGroups('eventsByDay')).flatMap((day) => [
    ...listUserErrors(day, daily.get(day)?.dau ?? 0, totals.getGroup('eventsByDay', day), 'daily_events.csv'),
    ...BEHAVIORS.flatMap((behavior) => {
      const max = totals.getGroup('eventsByDayAndBehavior', `${day} ${behavior}`).getSum('events');
      // A purchase with a negative amount is a refund, but keeps its event name.
      const range = { min: behavior === 'buy' ? 0 : max, max };
      return listRangeErrors(
        `${behavior} on ${day} in daily.csv`,
        daily.get(day)?.[behavior] ?? 0,
        range,
        'daily_events.csv',
      );
    }),
  ]);
  return expectNone(violations, 'difference');
}

function checkActiveUsers({ tables, totals }: CheckContext): CheckResult {
  const dau = new Map(tables.readRows('daily').map((row) => [row.day, row.dau]));
  const rows = tables.readRows('active_users').map((row) => ({ ...row, dayNumber: parseDay(row.day) }));
  const activeUsers = new Map(rows.map((row) => [row.day, row]));
  const violations = listKeys(dau, activeUsers).flatMap((day) => [
    ...listDifferences(`dau on ${day}`, {
      'daily.csv': dau.get(day) ?? 0,
      'active_users.csv': activeUsers.get(day)?.dau ?? 0,
    }),
    ...listDifferences(`new users on ${day}`, {
      'retention.csv': totals.getGroup('newUsersByDay', day).getSum('users'),
      'active_users.csv': activeUsers.get(day)?.new_users ?? 0,
    }),
  ]);
  let userCount = 0;
  for (const [index, row] of rows.entries()) {
    userCount += row.new_users;
    for (const [column, dayCount] of [
      ['wau', 7],
      ['mau', 30],
    ] as const) {
      const days = rows
        .slice(Math.max(0, index + 1 - dayCount), index + 1)
        .filter(({ dayNumber }) => dayNumber > row.dayNumber - dayCount);
      const min = Math.max(
        ...days.map((day) => day.dau),
        sumBy(days, (day) => day.new_users),
      );
      const max = Math.min(
        userCount,
        sumBy(days, (day) => day.dau),
      );
      violations.push(...listRangeErrors(`${column} on ${row.day}`, row[column], { min, max }, 'dau and new_users'));
    }
  }
  return expectNone(violations, 'difference');
}

function checkSessions({ accounting, totals, users }: CheckContext): CheckResult {
  const [sessions, bounces, converted] = ['sessions', 'bounces', 'converted'].map((column) =>
    totals.getTotal('sessionsByDay').getSum(column),
  );
  const { reach, events, users: userCount } = users();
  // A bounce has one event, and any other session has at least two.
  const eventRange = { min: 2 * sessions - bounces, max: sessions === bounces ? sessions : undefined };
  return expectNone(
    [
      ...listRangeErrors('sessions', sessions, { min: userCount }, 'users.csv'),
      ...listRangeErrors('converted sessions', converted, { min: reach[BUY], max: events[BUY] }, 'users.csv'),
      ...listRangeErrors('kept events', accounting.rows.kept, eventRange, 'daily_sessions.csv'),
      ...[...totals.getGroups('sessionsByDay')].flatMap(([day, group]) => {
        const max = totals.getGroup('eventsByDay', day).getSum('events');
        return listRangeErrors(`sessions on ${day}`, group.getSum('sessions'), { max }, 'daily_events.csv');
      }),
    ],
    'difference',
  );
}

function checkCohorts({ totals }: CheckContext): CheckResult {
  const days = new Map([...totals.getGroups('activeUsersByMonth'), ...totals.getGroups('activeUsersByWeek')]);
  const violations = listKeys(days, totals.getGroups('cohortsByPeriod')).flatMap((period) => {
    const [min, max] = [days.get(period)?.getMax('dau') ?? 0, days.get(period)?.getSum('dau') ?? 0];
    const userCount = totals.getGroup('cohortsByPeriod', period).getSum('users');
    return [
      ...listRangeErrors(`users of ${period} in cohorts.csv`, userCount, { min, max }, 'active_users.csv'),
      ...listDifferences(`new users of ${period}`, {
        'cohorts.csv': totals.getGroup('newUsersByPeriod', period).getSum('users'),
        'active_users.csv': days.get(period)?.getSum('new_users') ?? 0,
      }),
    ];
  });
  return expectNone(violations, 'difference');
}

function checkBreakdowns({ tables, totals, accounting, plan: { settings } }: CheckContext): CheckResult {
  if (settings.dimensions.length === 0) return skipCheck('The input has no dimensions.');
  const violations = tables.readRows('daily').flatMap(({ day, dau }) =>
    settings.dimensions.flatMap((dimension) => {
      const values = totals.getGroup('breakdownsByDayAndDimension', `${day} ${dimension}`);
      return [
        ...listUserErrors(day, dau, values, `${dimension} in breakdowns.csv`),
        ...listDifferences(`events on ${day} by ${dimension}`, {
          'breakdowns.csv': values.getSum('events'),
          'daily_events.csv': totals.getGroup('eventsByDay', day).getSum('events'),
        }),
      ];
    }),
  );
  const eventCounts = {
    'breakdowns.csv': totals.getTotal('breakdownsByDayAndDimension').getSum('events'),
    'accounting.json': accounting.rows.kept * settings.dimensions.length,
  };
  return expectNone([...violations, ...listDifferences('events over all dimensions', eventCounts)], 'difference');
}

/** Each of a day's users is in at least one of the rows that divide its events. */
function listUserErrors(day: string, dau: number, rows: ColumnTotals, source: string): string[] {
  return listRangeErrors(`dau on ${day}`, dau, { min: rows.getMax('users'), max: rows.getSum('users') }, source);
}
