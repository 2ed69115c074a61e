import {
  addMoney,
  BUY,
  DailySums,
  formatDay,
  formatMoney,
  hasMoney,
  isTransaction,
  type Metric,
  readMoney,
} from 'millrace';
import { findRevenueViolation } from './row-checks.ts';

/** A sum of money takes two positions. The transactions give a day its row even where all amounts are 0. */
const [TRANSACTIONS, ORDERS, GROSS, REFUNDS, WIDTH] = [0, 1, 2, 4, 6];

/** Orders and money by local day. */
export const revenue: Metric = {
  name: 'revenue',
  columns: {
    day: 'day',
    orders: 'count',
    gross: 'money',
    refunds: 'money',
    revenue: 'money',
    average_order_value: 'money',
    unattributed: 'money',
  },
  key: ['day'],
  verifiers: ['spark'],
  checks: {
    revenue_rows_add_up: { domain: 'consistency', findViolation: findRevenueViolation },
  },
  appliesTo: hasMoney,
  createFold() {
    const days = new DailySums(WIDTH);
    return {
      addEvents({ day, behavior, amount, size }) {
        for (let row = 0; row < size; row++) {
          if (!isTransaction(behavior[row])) continue;
          const offset = days.getOffset(day[row]);
          days.sums[offset + TRANSACTIONS]++;
          addMoney(days.sums, offset + (behavior[row] === BUY ? GROSS : REFUNDS), amount[row] || 0);
        }
      },
      addUser({ orderDays }) {
        for (const day of orderDays) days.sums[days.getOffset(day) + ORDERS]++;
      },
      listEntries: () => days.listEntries(),
    };
  },
  finish({ entries, unattributed }) {
    const sumsByDay = new Map(Array.from(entries, ([[day], sums]) => [Number(day), sums]));
    const days = [...new Set([...sumsByDay.keys(), ...unattributed.keys()])].sort((a, b) => a - b);
    return days.map((day) => {
      const sums: number[] = sumsByDay.get(day) ?? Array(WIDTH).fill(0);
      const [gross, refunds] = [readMoney(sums, GROSS), readMoney(sums, REFUNDS)];
      return [
        formatDay(day),
        sums[ORDERS],
        formatMoney(gross),
        formatMoney(refunds),
        formatMoney(gross - refunds),
        formatMoney(gross, sums[ORDERS]),
        formatMoney(readMoney(unattributed.get(day) ?? [0, 0], 0)),
      ];
    });
  },
};
