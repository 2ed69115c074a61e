import { aggregateBy, sumBigInts } from './collections.ts';
import { formatMoney, formatQuantity, formatRatio, ONE } from './decimals.ts';
import { getRevenue, listLines } from './money.ts';
import { countBehaviors, selectBehaviors } from './users.ts';

/** Computes `revenue`, `category_revenue`, `products` and `customers`. */
export function computeRevenueTables(events, users, unattributed) {
  const orderDays = users.flatMap((user) => user.orderDays);
  return {
    revenue: aggregateBy(
      selectBehaviors([...events, ...unattributed], 'buy', 'refund'),
      ({ day }) => [day],
      (rows) => summarizeDay(rows, orderDays.filter((day) => day === rows[0].day).length),
    ),
    category_revenue: aggregateBy(
      listLines(selectBehaviors(events, 'buy', 'refund')),
      ({ day, category }) => [day, category ?? '(none)'],
      sumLines,
    ),
    products: aggregateBy(
      listLines(events).filter(({ item }) => item !== null),
      ({ item }) => [item],
      (lines) => [...countBehaviors(lines), ...sumLines(lines)],
    ),
    customers: users
      .filter(({ orderCount }) => orderCount > 0)
      .map((user) => [
        ...[user.id, user.orderCount, formatMoney(user.revenue), user.firstBuyDay, user.lastBuyDay],
        ...[user.r, user.f, user.m, user.segment],
      ]),
  };
}

function summarizeDay(rows, orderCount) {
  const { valid: events = [], anonymous = [] } = Object.groupBy(rows, ({ status }) => status);
  const gross = sumBigInts(selectBehaviors(events, 'buy'), getRevenue);
  const refunds = -sumBigInts(selectBehaviors(events, 'refund'), getRevenue);
  return [
    orderCount,
    ...[gross, refunds, gross - refunds].map(formatMoney),
    formatRatio(gross, BigInt(orderCount) * ONE, 2),
    formatMoney(sumBigInts(anonymous, getRevenue)),
  ];
}

function sumLines(lines) {
  return [
    formatQuantity(sumBigInts(lines, ({ quantity }) => quantity)),
    formatMoney(sumBigInts(lines, ({ revenue }) => revenue)),
  ];
}
