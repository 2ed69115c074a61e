// Synthetic exports in the shapes that shop systems write. The expected tables were worked out from the rows, not by a run.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createSegmentsView } from '../../../../src/datasets/events/report/audience.ts';
import { ReportSource } from '../../../../src/datasets/events/report/source.ts';
import { compute } from '../compute.ts';
import { propose } from './propose.ts';

const readExport = (name) => readFileSync(new URL(`synthetic-exports/${name}`, import.meta.url), 'utf8');
const ORDER_LINES = readExport('order-lines.csv');
const selectColumns = (rows, count) => rows.map((row) => row.split(',', count).join()).sort();

async function initAndCompute(log, settings = {}) {
  const { config, summary } = await propose(log);
  return { config, summary, ...(await compute({ log }, { config: { ...config, ...settings } })) };
}

test.each([
  ['as exported', ORDER_LINES],
  ['with integers as 1.0', ORDER_LINES.replace(/(?<=^|;)\d+(?=;)/gm, '$&.0')],
  ['with a row of units', ORDER_LINES.replace('\n', `\n${';'.repeat(13)}(pieces);(EUR)\n`)],
])('order lines %s count each line once, tell guests apart, and omit unpaid orders', async (_, log) => {
  const { tables, summary } = await initAndCompute(log, { timeFormat: 'day-first' });
  expect(selectColumns(tables.revenue, 3)).toEqual([
    '2025-03-03,2,1298.90',
    '2025-03-05,1,37.50',
    '2025-03-11,1,62.30',
  ]);
  expect(tables.products.toSorted()).toEqual([
    'ESP-9,0,0,0,1,1,1249.00',
    'MUG-1,0,0,0,3,6,75.00',
    'TEA-2,0,0,0,2,3,74.70',
  ]);
  expect(selectColumns(tables.customers, 3)).toEqual([
    'ann@example.com,2,112.20',
    'bob@example.com,1,1249.00',
    'dee@example.com,1,37.50',
  ]);
  expect(summary).toMatch(
    /ignored: cancelled \(1\), failed \(1\).*"Order Total Amount" is the total of a whole order/s,
  );
});

test("the report counts a segment's orders, not their lines", async () => {
  const { stage } = await initAndCompute(ORDER_LINES, { timeFormat: 'day-first' });
  const { columns, rows } = createSegmentsView(new ReportSource(stage, { settings: {}, dataSets: {} }));
  expect([columns.at(-1), ...rows.map(({ cells }) => cells.at(-1))]).toEqual(['Orders per user', '2.00', '1.00']);
});

test('a total that is repeated on lines without a price is counted once for each order', async () => {
  const log = ORDER_LINES.replace('Item Cost', 'Weight');
  const { tables } = await initAndCompute(log, { timeFormat: 'day-first' });
  expect(selectColumns(tables.revenue, 3)).toEqual([
    '2025-03-03,2,1303.80',
    '2025-03-05,1,42.40',
    '2025-03-11,1,62.30',
  ]);
});

test("a line's own total is read instead of the order's", async () => {
  const log = 'order_id,customer,date,sku,amount,line_total\n1,a,2025-03-03,x,10,4\n1,a,2025-03-03,y,10,5\n';
  expect(selectColumns((await initAndCompute(log)).tables.revenue, 3)).toEqual(['2025-03-03,1,9.00']);
});

test.each([
  ['is ignored', 'refunded,9\n', '2025-03-03,1,5.00,0.00'],
  ['counts beside its negative row', 'refunded,9\n2,b,2025-03-03,refunded,-9\n', '2025-03-03,2,14.00,9.00'],
])('a refunded order %s', async (_, ending, expected) => {
  const log = `order_id,customer,date,status,amount\n1,a,2025-03-03,paid,5\n2,b,2025-03-03,${ending}`;
  expect(selectColumns((await initAndCompute(log)).tables.revenue, 4)).toEqual([expected]);
});

test("an export with the order's columns on its first line counts every line of the paid orders only", async () => {
  const log = readExport('first-line-totals.csv');
  const { tables, rows } = await initAndCompute(log, { timezone: 'America/New_York' });
  expect(selectColumns(tables.revenue, 3)).toEqual(['2025-03-03,2,1298.90', '2025-03-11,1,62.30']);
  expect(selectColumns(tables.customers, 3)).toEqual(['ann@example.com,2,112.20', 'bob@example.com,1,1249.00']);
  expect(rows).toMatchObject({ read: 7, kept: 5, ignored: 2 });
});

test('a column "status" that has views holds event names', async () => {
  const { config } = await propose('user,status,ts,price\n1,viewed,1700000000,5\n1,paid,1700000001,5\n');
  expect(config.behaviors).toEqual({ viewed: 'pv', paid: 'buy' });
});

test('a visit log links its visitors to their accounts', async () => {
  const { tables, config } = await initAndCompute(readExport('visits.tsv'));
  expect(config.sources.shop.columns).toMatchObject({ anonymous: 'idvisitor', order: 'idorder' });
  expect(selectColumns(tables.users, 2)).toEqual(['17,3', 'anon:1234567890123e45,1', 'anon:77aa00bb11cc22dd,1']);
  expect(selectColumns(tables.customers, 3)).toEqual(['17,2,117.10']);
});

test('nested records give the product of a view and the lines of an order, and cents are converted', async () => {
  const { tables } = await initAndCompute(readExport('tracker.jsonl'));
  expect(selectColumns(tables.revenue, 4)).toEqual(['2025-03-03,1,54.80,0.00', '2025-03-05,0,0.00,24.90']);
  expect(tables.products.toSorted()).toEqual(['MUG-1,1,1,0,1,2,25.00', 'TEA-2,1,1,0,1,0,0.00']);
  expect(selectColumns(tables.categories, 2)).toEqual(['Kitchen,1', 'Tea,1']);
});

test.each([
  ['0', /"user_id" is 0 in 67% of the rows/],
  ['', /"user_id" is empty in 67% of the rows/],
])('the summary reports a user id that is often %j', async (id, message) => {
  const rows = [id, id, '7'].map((user) => `${user},view,1700000000\n`);
  expect((await propose(`user_id,event,ts\n${rows.join('')}`)).summary).toMatch(message);
});
