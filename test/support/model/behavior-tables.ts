import { aggregateBy, sortBy } from './collections.ts';
import { formatRatio } from './decimals.ts';
import { listLines } from './money.ts';
import { COUNTED_BEHAVIORS, countBehaviors, countUsers, selectBehaviors } from './users.ts';

/** Computes `daily`, `hourly`, `reach`, `funnel`, `categories`, `users` and `segments`. */
export function computeBehaviorTables(events, users) {
  const countReached = (behavior) => countUsers(selectBehaviors(events, behavior));
  return {
    daily: aggregateBy(
      events,
      ({ day }) => [day],
      (group) => [countUsers(group), ...countBehaviors(group), countUsers(selectBehaviors(group, 'buy'))],
    ),
    hourly: aggregateBy(events, ({ hour }) => [hour], countBehaviors),
    reach: COUNTED_BEHAVIORS.map((behavior) => [
      behavior,
      selectBehaviors(events, behavior).length,
      countReached(behavior),
      formatRatio(countReached(behavior), countReached('pv'), 4),
    ]),
    funnel: ['viewed', 'interested', 'bought'].map((step) => [
      step,
      users.filter((user) => findFunnelEvents(user.events)[step]).length,
    ]),
    categories: computeCategories(events),
    users: users.map((user) => [
      user.id,
      ...countBehaviors(user.events),
      ...[user.events[0], user.events.at(-1)].map(({ micros }) => Math.floor(micros / 1_000_000)),
      ...[user.days.length, user.r, user.f, user.segment],
    ]),
    segments: aggregateBy(users, ({ segment }) => [segment], summarizeSegment),
  };
}

function findFunnelEvents(events) {
  const viewed = selectBehaviors(events, 'pv')[0];
  const interested = viewed && selectBehaviors(events, 'cart', 'fav').find(({ micros }) => micros >= viewed.micros);
  const bought = interested && selectBehaviors(events, 'buy').find(({ micros }) => micros >= interested.micros);
  return { viewed, interested, bought };
}

function computeCategories(events) {
  const lines = listLines(events).filter(({ category }) => category !== null);
  const rows = aggregateBy(lines, ({ category }) => [category], countBehaviors);
  return sortBy(rows, ([category, pv, , , buy]) => [-buy, -pv, category]).map(([category, pv, cart, fav, buy]) => [
    ...[category, pv, cart, fav, buy],
    formatRatio(buy, pv, 6),
  ]);
}

function summarizeSegment(users) {
  const events = users.flatMap((user) => user.events);
  const purchases = selectBehaviors(events, 'buy');
  return [users.length, formatRatio(events.length, users.length, 2), formatRatio(purchases.length, users.length, 2)];
}
