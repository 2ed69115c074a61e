import { BEHAVIORS, BUY, hasMoney } from '../../../events/model.ts';
import { type CheckResult, skipCheck } from '../../../pipeline/gate/check.ts';
import { expectNone } from '../../../pipeline/gate/violations.ts';
import { ColumnTotals } from './column-totals.ts';
import type { CheckContext, Rules } from './context.ts';
import { listDifferences, listKeys, listRangeErrors } from './violations.ts';

/** A sum of one table's `money` column. */
interface Amount {
  file: string;
  totals: ColumnTotals;
  column?: string;
}

/** Checks revenue and orders across tables, allowing only for the rounding of each row to two decimals. */
export const moneyConsistency: Rules = {
  revenue_totals_agree: ['hard', requireMoney(listRevenueErrors)],
  line_revenue_agrees: ['hard', requireMoney(listLineRevenueErrors)],
  customers_match_orders: ['hard', requireMoney(listCustomerErrors)],
};

function requireMoney(listErrors: (context: CheckContext) => string[]): (context: CheckContext) => CheckResult {
  return (context) =>
    hasMoney(context.plan.settings)
      ? expectNone(listErrors(context), 'difference')
      : skipCheck('The input has no money.');
}

/** `revenue`, `cohorts` and each dimension in `breakdowns` all add up the amounts of every kept event. */
function listRevenueErrors({ totals, plan }: CheckContext): string[] {
  const periods = new Map([...totals.getGroups('revenueByMonth'), ...totals.getGroups('revenueByWeek')]);
  const cohortErrors = listKeys(periods, totals.getGroups('cohortsByPeriod')).flatMap((period) =>
    listAmountErrors(
      `revenue of ${period}`,
      { file: 'cohorts.csv', totals: totals.getGroup('cohortsByPeriod', period) },
      { file: 'revenue.csv', totals: periods.get(period) ?? new ColumnTotals() },
    ),
  );
  const breakdownErrors = listKeys(totals.getGroups('revenueByDay'), totals.getGroups('eventsByDay')).flatMap((day) =>
    plan.settings.dimensions.flatMap((dimension) =>
      listAmountErrors(
        `revenue on ${day} by ${dimension}`,
        { file: 'breakdowns.csv', totals: totals.getGroup('breakdownsByDayAndDimension', `${day} ${dimension}`) },
        { file: 'revenue.csv', totals: totals.getGroup('revenueByDay', day) },
      ),
    ),
  );
  return [...cohortErrors, ...breakdownErrors];
}

/** `category_revenue` adds up every line, and `products` those that have an item. */
function listLineRevenueErrors({ totals, accounting: { behaviors }, plan }: CheckContext): string[] {
  const { fields } = plan.settings;
  if (plan.files.some(({ layout }) => layout.mayHaveSeveralLines)) return listMissingDayErrors(totals);
  // Where a source has both a price and an amount, the amount may include shipping or a discount.
  const isLineTheAmount = fields.includes('price') !== fields.includes('amount');
  const products = { file: 'products.csv', totals: totals.getTotal('products') };
  const categories = { file: 'category_revenue.csv', totals: totals.getTotal('categoryRevenueByDay') };
  const errors = BEHAVIORS.flatMap((behavior) =>
    listRangeErrors(
      `${behavior} in products.csv`,
      products.totals.getSum(behavior),
      { max: behaviors[behavior].kept },
      'accounting.json',
    ),
  );
  // If every purchase has an item, only refunds can be missing from `products`.
  const hasAllPurchases = products.totals.getSum('buy') === behaviors.buy.kept;
  if (hasAllPurchases) errors.push(...listExcessErrors('revenue', categories, products));
  if (hasAllPurchases && behaviors.refund.kept === 0) errors.push(...listExcessErrors('revenue', products, categories));
  if (!isLineTheAmount) return [...errors, ...listMissingDayErrors(totals)];

  const gross = { file: 'revenue.csv (gross)', totals: totals.getTotal('revenueByDay'), column: 'gross' };
  const dayErrors = listKeys(totals.getGroups('revenueByDay'), totals.getGroups('categoryRevenueByDay')).flatMap(
    (day) =>
      listAmountErrors(
        `revenue on ${day}`,
        { file: 'category_revenue.csv', totals: totals.getGroup('categoryRevenueByDay', day) },
        { file: 'revenue.csv', totals: totals.getGroup('revenueByDay', day) },
      ),
  );
  return [...errors, ...listExcessErrors('revenue', products, gross), ...dayErrors];
}

/** Every purchase has a line, so each day with an order has a row in `category_revenue`. */
function listMissingDayErrors(totals: CheckContext['totals']): string[] {
  const [days, categoryDays] = [totals.getGroups('revenueByDay'), totals.getGroups('categoryRevenueByDay')];
  return listKeys(days, categoryDays).flatMap((day) => {
    if (!days.has(day)) return `${day} is in category_revenue.csv, but not in revenue.csv`;
    const isMissing = totals.getGroup('revenueByDay', day).getSum('orders') > 0 && !categoryDays.has(day);
    return isMissing ? `${day} has orders in revenue.csv, but no row in category_revenue.csv` : [];
  });
}

/** `customers` has every purchase, but only the refunds of users who bought. */
function listCustomerErrors({ tables, totals, users }: CheckContext): string[] {
  const customers = { file: 'customers.csv', totals: totals.getTotal('customersBySegment') };
  const revenue = { file: 'revenue.csv', totals: totals.getTotal('revenueByDay') };
  const purchases = new Map(tables.readRows('daily').map(({ day, buy }) => [day, buy]));
  return [
    ...listExcessErrors('revenue', revenue, customers),
    ...listExcessErrors('revenue', customers, { ...revenue, file: 'revenue.csv (gross)', column: 'gross' }),
    ...listDifferences('orders', {
      'customers.csv': customers.totals.getSum('orders'),
      'revenue.csv': revenue.totals.getSum('orders'),
    }),
    ...listDifferences('buyers', { 'customers.csv': customers.totals.rowCount, 'users.csv': users().reach[BUY] }),
    ...users()
      .segments.filter(({ buys }) => buys > 0)
      .flatMap(({ segment, users: userCount }) =>
        listDifferences(`users of ${segment}`, {
          'customers.csv': totals.getGroup('customersBySegment', segment).rowCount,
          'users.csv': userCount,
        }),
      ),
    ...[...totals.getGroups('revenueByDay')].flatMap(([day, row]) =>
      listRangeErrors(`orders on ${day}`, row.getSum('orders'), { max: purchases.get(day) ?? 0 }, 'daily.csv'),
    ),
  ];
}

/** Describes the difference, if no exact amount could have been rounded to both sums. */
function listAmountErrors(name: string, first: Amount, second: Amount): string[] {
  return [...listExcessErrors(name, first, second), ...listExcessErrors(name, second, first)];
}

/** Describes the excess, if `amount` is above `limit` by more than their rounding explains. */
function listExcessErrors(name: string, amount: Amount, limit: Amount): string[] {
  const [{ min }, { max }] = [amount, limit].map(({ totals, column = 'revenue' }) => totals.getAmountRange(column));
  const describe = ({ file, totals, column = 'revenue' }: Amount) => `${totals.formatAmount(column)} in ${file}`;
  return min > max ? [`${name}: ${describe(amount)} is more than ${describe(limit)}`] : [];
}
