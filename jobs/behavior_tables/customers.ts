import { type Entry, formatCells, formatDay, formatMoney, hasMoney, type Metric } from 'millrace';
import { createRfmScorer, createScorer, getRfmKey, RfmHistogram } from './rfm.ts';
import { isAscending } from './row-checks.ts';

/** The first part of a key. The few RFM keys come first, so that the many revenues need not be held. */
const [BY_RFM_KEY, BY_REVENUE] = [0, 1];
const BYTES_PER_MAP_ENTRY = 64;

/** Each buyer's orders, revenue and three scores. */
export const customers: Metric = {
  name: 'customers',
  columns: {
    user_id: 'text',
    orders: 'count',
    revenue: 'money',
    first_buy_day: 'day',
    last_buy_day: 'day',
    r_score: 'count',
    f_score: 'count',
    m_score: 'count',
    segment: 'text',
  },
  key: ['user_id'],
  order: 'unspecified',
  verifiers: ['spark'],
  checks: {
    customer_rows_possible: {
      findViolation({ orders, first_buy_day: first, last_buy_day: last, r_score, f_score, m_score }) {
        if (!isAscending(1, orders) || String(first) > String(last)) return `${orders} orders from ${first} to ${last}`;
        const scores = [r_score, f_score, m_score];
        return scores.every((score) => isAscending(1, score, 5)) ? undefined : `the scores are ${scores.join(', ')}`;
      },
    },
  },
  appliesTo: hasMoney,
  userRows: true,
  createFold({ rows, getUserId }) {
    const histogram = new RfmHistogram();
    const buyersByRevenue = new Map<number, number>();
    return {
      addUser(user) {
        const { buyDays, revenue } = user;
        if (buyDays.length === 0) return;
        histogram.addUser(getRfmKey(user));
        buyersByRevenue.set(revenue, (buyersByRevenue.get(revenue) ?? 0) + 1);
        const buyDayCells = [formatDay(buyDays[0]), formatDay(buyDays[buyDays.length - 1])];
        rows.startRow(getUserId(user.user));
        rows.addCount(user.orderDays.length);
        rows.addCells(formatCells([formatMoney(BigInt(revenue)), ...buyDayCells]));
        rows.endRow(getRfmKey(user), ` ${revenue}`);
      },
      *listEntries() {
        yield* histogram.listEntries(BY_RFM_KEY);
        for (const [revenue, count] of buyersByRevenue) yield [[BY_REVENUE, revenue], [count]];
      },
      getBytes: () => buyersByRevenue.size * BYTES_PER_MAP_ENTRY,
    };
  },
  finish({ entries }) {
    const iterator = Iterator.from(entries);
    const histogram: Entry[] = [];
    let next = iterator.next();
    for (; !next.done && next.value[0][0] === BY_RFM_KEY; next = iterator.next()) histogram.push(next.value);
    function* listRevenues(): Generator<[number, number]> {
      for (; !next.done; next = iterator.next()) yield [Number(next.value[0][1]), next.value[1][0]];
    }
    const scoreRfm = createRfmScorer(histogram);
    const scoreRevenue = createScorer(
      listRevenues(),
      histogram.reduce((total, [, [count]]) => total + count, 0),
    );
    return (placeholder: string) => {
      const [rfmKey, revenue] = placeholder.split(' ').map(Number);
      const [r, f, segment] = scoreRfm(rfmKey);
      return [r, f, scoreRevenue(revenue), segment];
    };
  },
};
