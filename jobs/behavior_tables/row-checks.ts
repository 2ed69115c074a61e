import type { Metric } from 'millrace';

type RowCheck = NonNullable<Metric['checks']>[string];
type Row = Parameters<RowCheck['findViolation']>[0];

/** A row has at least one user, and each user has at least one event. */
export const USERS_WITHIN_EVENTS: RowCheck = {
  findViolation: ({ users, events }) =>
    isAscending(1, users, events) ? undefined : `${users} users have ${events} events`,
};

/** Whether no count is less than the one before it. */
export function isAscending(...counts: Row[string][]): boolean {
  for (let index = 1; index < counts.length; index++)
    if (!(Number(counts[index - 1]) <= Number(counts[index]))) return false;
  return true;
}

/** Checks a row of `revenue`. Each amount is rounded on its own, by up to half a cent. */
export function findRevenueViolation(row: Row): string | undefined {
  const [gross, refunds, revenue, average] = [row.gross, row.refunds, row.revenue, row.average_order_value].map(
    (cell) => BigInt(String(cell).replace('.', '')),
  );
  if (gross < 0n || refunds < 0n || getDistance(gross - refunds, revenue) > 1n)
    return `revenue is ${row.revenue} for gross ${row.gross} and refunds ${row.refunds}`;
  const orders = BigInt(row.orders ?? 0);
  const isAverageCorrect =
    orders === 0n ? row.average_order_value === '' : 2n * getDistance(average * orders, gross) <= orders + 1n;
  return isAverageCorrect
    ? undefined
    : `average_order_value is ${row.average_order_value || 'empty'} for gross ${row.gross} and ${orders} orders`;
}

function getDistance(a: bigint, b: bigint): bigint {
  return a > b ? a - b : b - a;
}
