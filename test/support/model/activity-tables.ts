import { aggregateBy, sumBigInts } from './collections.ts';
import { formatMoney } from './decimals.ts';
import { getRevenue } from './money.ts';
import { countUsers, selectBehaviors } from './users.ts';

const DAY_MS = 86_400_000;

/** Computes `retention`, `daily_events`, `active_users`, `daily_sessions`, `cohorts` and, with dimensions, `breakdowns`. */
export function computeActivityTables(events, users, { hasMoney, dimensions, sessionTimeoutSeconds = 1800 }) {
  const formatRevenue = (group) => (hasMoney ? formatMoney(sumBigInts(group, getRevenue)) : '');
  return {
    retention: aggregateBy(
      users.flatMap(({ days }) => days.map((day) => [days[0], countDays(days[0], day)])),
      (key) => key,
      (group) => [group.length],
    ),
    daily_events: aggregateBy(
      events,
      ({ day, name }) => [day, name],
      (group) => [group.length, countUsers(group)],
    ),
    active_users: aggregateBy(
      events,
      ({ day }) => [day],
      ([{ day }]) => [
        ...[1, 7, 30].map((dayCount) => countActiveUsers(users, day, dayCount)),
        users.filter(({ days }) => days[0] === day).length,
      ],
    ),
    daily_sessions: aggregateBy(
      users.flatMap((user) => splitSessions(user.events, sessionTimeoutSeconds)),
      ([first]) => [first.day],
      summarizeSessions,
    ),
    cohorts: aggregateBy(
      users.flatMap(({ days, events }) =>
        events.flatMap((event) => listCohortKeys(days[0], event.day).map((key) => ({ ...event, key }))),
      ),
      ({ key }) => key,
      (group) => [countUsers(group), formatRevenue(group)],
    ),
    ...(dimensions.length > 0 && {
      breakdowns: aggregateBy(
        events.flatMap((event) => dimensions.map((dimension) => ({ ...event, dimension }))),
        (event) => [event.day, event.dimension, event.dimensions[event.dimension] ?? '(none)'],
        (group) => [group.length, countUsers(group), formatRevenue(group)],
      ),
    }),
  };
}

const countDays = (firstDay, day) => (Date.parse(day) - Date.parse(firstDay)) / DAY_MS;

function countActiveUsers(users, lastDay, dayCount) {
  return users.filter(({ days }) => days.some((day) => day <= lastDay && countDays(day, lastDay) < dayCount)).length;
}

function splitSessions(events, timeoutSeconds) {
  const sessions = [];
  for (const [index, event] of events.entries()) {
    if (index === 0 || event.micros - events[index - 1].micros > timeoutSeconds * 1_000_000) sessions.push([]);
    sessions.at(-1).push(event);
  }
  return sessions;
}

function summarizeSessions(sessions) {
  return [
    sessions.length,
    sessions.filter((events) => events.length === 1).length,
    sessions.filter((events) => selectBehaviors(events, 'buy').length > 0).length,
    sumBigInts(sessions, (events) => BigInt(events.at(-1).micros - events[0].micros) / 1_000_000n),
  ];
}

function listCohortKeys(firstDay, day) {
  const [first, current] = [firstDay, day].map((text) => Temporal.PlainDate.from(text));
  const monday = first.subtract({ days: first.dayOfWeek - 1 }).toString();
  return [
    ['month', first.with({ day: 1 }).toString(), 12 * (current.year - first.year) + current.month - first.month],
    ['week', monday, Math.floor(countDays(monday, day) / 7)],
  ];
}
