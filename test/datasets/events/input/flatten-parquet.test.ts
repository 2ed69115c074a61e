// The record reader defines what a path means, so the same synthetic records as JSON lines give the expected tables.
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { compute } from '../compute.ts';
import { exportQuery, formatJsonLines } from './support.ts';

const COLUMNS = {
  user: ['account.id', 'account.email'],
  behavior: 'name',
  time: 'ts',
  order: 'params.order.text',
  amount: ['totals.paid', 'totals.refunded'],
  item: 'lines.sku',
  category: 'lines.group.name',
  price: 'lines.price',
  quantity: 'lines.quantity',
};

const text = fc.constantFrom(null, '', ' ', 'a', ' b\t', '007', '12', 'é, f', '"g', 'h\\"', 'i\\', 'j\nk', '[["l"]]');
const number = fc.constantFrom(null, 0.5, 2, 19.99, -3);
const line = fc.record({ sku: text, group: fc.record({ name: text }), price: number, quantity: number });
const record = fc.record({
  account: fc.option(fc.record({ id: text, email: text })),
  name: fc.constantFrom('view', 'purchase', 'refund'),
  ts: fc.integer({ min: 1_700_000_000, max: 1_700_300_000 }),
  params: fc.array(fc.record({ key: fc.constantFrom('order', 'page'), value: fc.record({ text }) }), { maxLength: 3 }),
  totals: fc.record({ paid: number, refunded: number }),
  sku: text,
  lines: fc.option(fc.array(fc.option(line), { maxLength: 3 })),
});
const records = await fc.sample(record, { seed: 1, numRuns: 1000, unbiased: true });
const parquet = await exportQuery('from records', { records });

test.each([
  ['one list of lines', 'delimited', {}],
  ['no list', 'delimited', { item: 'sku', category: 'account.id', price: 'totals.paid', quantity: 'totals.refunded' }],
  ['a field that falls back from the list', 'json', { item: ['lines.sku', 'sku'] }],
  ['a line field outside the list', 'json', { price: 'totals.paid' }],
  ['a constant line field', 'json', { category: { value: 'all' } }],
])('paths with %s are copied as %s, and give the tables of the records', async (_, format, columns) => {
  const config = {
    sources: { shop: { columns: { ...COLUMNS, ...columns } } },
    dimensions: { page: 'params.page.text' },
  };
  const actual = await compute({ log: parquet }, { config });
  const expected = await compute({ log: formatJsonLines(records) }, { config });
  expect(actual.plan.files[0].layout.format).toBe(format);
  expect(actual.rows).toEqual(expected.rows);
  expect(actual.rows.kept).toBeGreaterThan(500);
  expect(actual.tables).toEqual(expected.tables);
});
