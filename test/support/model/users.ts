import { countDistinct, groupBy, sumBigInts } from './collections.ts';
import { getRevenue } from './money.ts';

export const COUNTED_BEHAVIORS = ['pv', 'cart', 'fav', 'buy'];

export const selectBehaviors = (events, ...behaviors) => events.filter(({ behavior }) => behaviors.includes(behavior));
export const countBehaviors = (events) => COUNTED_BEHAVIORS.map((behavior) => selectBehaviors(events, behavior).length);
export const countUsers = (events) => countDistinct(events, ({ user }) => user);

/** Returns each user's history, scores and segment. `events` must be in time order. */
export function listUsers(events) {
  const users = groupBy(events, ({ user }) => [user]).map(summarizeUser);
  const buyers = users.filter(({ orderCount }) => orderCount > 0);
  return users.map((user) => {
    if (user.orderCount === 0) return { ...user, segment: 'browser' };
    const [r, f, m] = ['lastBuyDay', 'orderCount', 'revenue'].map((key) => computeScore(user, buyers, key));
    const repeatSegment = r >= 4 && f >= 4 ? 'high_value' : r <= 2 && f >= 3 ? 'at_risk' : 'buyer';
    return { ...user, r, f, m, segment: user.orderCount >= 2 ? repeatSegment : 'buyer' };
  });
}

function summarizeUser(events) {
  const purchases = selectBehaviors(events, 'buy');
  const buyDays = purchases.map(({ day }) => day).sort();
  const orders = groupBy(purchases, (event) => (event.order === null ? [purchases.indexOf(event)] : [event.order]));
  return {
    id: events[0].user,
    events,
    days: [...new Set(events.map(({ day }) => day))].sort(),
    orderDays: orders.map(([first]) => first.day),
    orderCount: orders.length,
    firstBuyDay: buyDays[0],
    lastBuyDay: buyDays.at(-1),
    revenue: sumBigInts(events, getRevenue),
  };
}

function computeScore(user, buyers, key) {
  const below = buyers.filter((other) => other[key] < user[key]).length;
  const equal = buyers.filter((other) => other[key] === user[key]).length;
  return 1 + Math.floor((5 * (2 * below + equal)) / (2 * buyers.length));
}
