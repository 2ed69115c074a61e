import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { computeTables, EXPORT_CONFIG, EXPORT_HEADER, generateLines, listProblems, runGate } from './support.ts';

const TEXTS = ['7', '007', 'a,b', 'say "x"', 'two\nlines', '=1+1', "'=1+1", '(none)', '用户', 'constructor', ''];
/** Around a month's end, and the night on which the clock of St. John's went back from 00:01 to 23:01. */
const TIMES = [1_289_097_000, 1_291_170_000];

const text = fc.constantFrom(...TEXTS);
const money = fc.constantFrom(null, 0, 0.005, 0.0049, -0.005, 1.3333, 19.995, -7.125);
const line = fc.record({ item: text, category: text, price: money, quantity: fc.constantFrom(null, 1, 3, 0.5, -1) });
const event = fc.record({
  user: text,
  device: text,
  name: fc.constantFrom('view', 'add', 'purchase', 'purchase', 'refund', 'search', 'constructor', '12'),
  time: fc
    .tuple(fc.constantFrom(...TIMES), fc.oneof(fc.nat(200), fc.nat(400_000)))
    .map(([start, offset]) => start + offset),
  order: text,
  amount: money,
  lines: fc.array(line, { maxLength: 2 }),
});
const options = fc.record({
  moneyFields: fc.constantFrom([], ['price'], ['amount'], ['price', 'amount']),
  isNested: fc.boolean(),
  hasRefunds: fc.boolean(),
  hasAllItems: fc.boolean(),
});

function computeRandomTables(events, { moneyFields, isNested, hasRefunds, hasAllItems }) {
  const prefix = isNested ? 'lines.' : '';
  const columns = { user: 'user', behavior: 'name', time: 'time', order: 'order' };
  for (const field of ['item', 'category', 'quantity', ...moneyFields])
    columns[field] = field === 'amount' ? field : prefix + field;
  const first = { user: 'x', device: 'x', name: 'purchase', time: TIMES[0], order: 'x', amount: 1 };
  const records = [{ ...first, lines: [{ item: 'x', category: 'x', price: 1, quantity: 1 }] }, ...events]
    .filter((record) => hasRefunds || !/"refund"|:-/.test(JSON.stringify(record)))
    .map(({ lines, ...record }) => (isNested ? { ...record, lines } : { ...record, ...lines[0] }))
    .map((record) => (hasAllItems && !isNested ? { ...record, item: record.item || 'x' } : record));
  const funnels = {
    ...EXPORT_CONFIG.funnels,
    item: { steps: [['view', 'search'], 'purchase'], sameItem: true, by: 'device' },
  };
  return computeTables(
    { 'a.jsonl': generateLines(records.length, (index) => JSON.stringify(records[index])) },
    {
      ...EXPORT_CONFIG,
      funnels,
      timezone: 'America/St_Johns',
      sources: { shop: { ...EXPORT_CONFIG.sources.shop, columns } },
    },
  );
}

test('no error is reported for the correct tables of any events', async () => {
  await fc.assert(
    fc.property(fc.array(event, { maxLength: 40, size: 'max' }), options, async (events, chosen) => {
      const results = Object.values(await runGate(await computeRandomTables(events, chosen)));
      expect(
        results.filter(({ level, status }) => status === 'could_not_run' || (level === 'hard' && status === 'failed')),
      ).toEqual([]);
    }),
    { seed: 1, numRuns: 50 },
  );
});

test('order lines of a shop that is closed on Saturdays and quiet on Sundays draw no warning', async () => {
  const days = Array.from({ length: 42 }, (_, index) => new Date(Date.UTC(2024, 2, 4 + index, 12)));
  const formatDay = (date, day) =>
    generateLines(
      [12, 60, 60, 60, 60, 60, 0][date.getUTCDay()],
      (user) => `${day}-${user},u${user},purchase,${date.toISOString()},i,c,2.5,1,o${day},`,
    );
  const run = await computeTables({ 'a.csv': EXPORT_HEADER + days.map(formatDay).join('') }, EXPORT_CONFIG);
  expect(await listProblems(run)).toEqual([]);
});
