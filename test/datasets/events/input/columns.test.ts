import { expect, test } from 'vitest';
import { describePlan } from '../../../../src/datasets/events/input/plan.ts';
import { createLocalRunner } from '../../../../src/mapreduce/local/runner.ts';
import { formatRows } from '../../../support/logs/five-columns.ts';
import { compute, plan } from '../compute.ts';
import {
  formatCsv,
  formatDateTime,
  formatJsonLines,
  getExpectedTables,
  getRefusal,
  HEADER,
  mapRowsToCsv,
  ROWS,
} from './support.ts';

const useSource = (source) => ({ config: { sources: { shop: source } } });

test('order lines are refused, and are read with a constant event name', async () => {
  const log =
    'Invoice,Qty,InvoiceDate,UnitPrice,CustomerID\n1,2,2025-03-03 09:00:00,3.5,7\n2,-1,2025-03-03 10:00:00,3.5,7\n';
  expect(await getRefusal({ log })).toMatch(/nearest: "InvoiceDate".*behavior: \{ value: purchase \}/);
  const columns = { user: 'CustomerID', time: 'InvoiceDate', order: 'Invoice', price: 'UnitPrice', quantity: 'Qty' };
  const { tables } = await compute({ log }, useSource({ columns: { ...columns, behavior: { value: 'purchase' } } }));
  expect(tables.revenue).toEqual(['2025-03-03,1,7.00,3.50,3.50,7.00,0.00']);
});

test('two columns that are as likely are refused, and a source chooses one', async () => {
  const log = mapRowsToCsv((row) => [...row, '2025-01-01 02:00:00'], [...HEADER.with(4, 'event_date'), 'created_at']);
  expect(await getRefusal({ log })).toMatch(/"created_at" and "event_date" are as likely to hold "time"/);
  const columns = {
    user: 'user_id',
    item: 'item_id',
    category: 'category_id',
    behavior: 'behavior',
    time: 'event_date',
  };
  expect((await compute({ log }, useSource({ columns }))).tables).toEqual(getExpectedTables());
});

test('the plan names a file that lacks a field of the others', async () => {
  const files = { a: 'user,event,ts,price\n1,buy,1700000000,5\n', b: 'user,event,ts,cost\n1,buy,1700000001,5\n' };
  expect(describePlan(await plan(files))).toMatch(/^No price column: \S+\/b$/m);
});

test('key=value directories are columns', async () => {
  const groups = Map.groupBy(
    ROWS,
    ([, , category, behavior]) => `category_id=${category}/behavior=${behavior}/part-0.csv`,
  );
  const files = [...groups].map(([path, rows]) => [
    path,
    formatRows([HEADER, ...rows].map((row) => row.toSpliced(2, 2))),
  ]);
  expect((await compute(Object.fromEntries(files))).tables).toEqual(getExpectedTables());
});

test('a path leads into JSON text in a cell, and a damaged cell is malformed', async () => {
  const records = ROWS.map(([user, id, category, type, time]) => ({
    user,
    time,
    action: { type },
    product: [{ id, category }],
  }));
  const log = formatCsv([...records, { ...records[0], product: '[{"id":' }]);
  const columns = {
    user: 'user',
    time: 'time',
    behavior: 'action.type',
    item: 'product.id',
    category: 'product.category',
  };
  const { tables, reasons } = await compute({ log }, useSource({ columns }));
  expect([tables, reasons]).toEqual([getExpectedTables(), { invalid_json: 1 }]);
});

test('JSON keys that first appear after the sample are read', async () => {
  const timestamp = formatDateTime(1_700_000_000);
  const views = Array.from({ length: 1200 }, (_, index) => ({
    user_id: 'a',
    item_id: index,
    event: 'view',
    timestamp,
  }));
  const purchase = {
    userId: 'b',
    item_id: 1,
    category_id: 'late',
    event: 'purchase',
    timestamp,
    order_id: 5,
    price: 2.5,
  };
  const log = formatJsonLines([...views, purchase, { ...purchase, item_id: 2, quantity: 3 }]);
  const { plan, tables, rows } = await compute({ log }, { runner: createLocalRunner({ splitBytes: 40_000 }) });
  expect(plan.settings.fields).toEqual(['order', 'price', 'quantity']);
  expect(rows).toMatchObject({ read: 1202, kept: 1202 });
  expect(tables.category_revenue).toEqual(['2023-11-14,late,4,10.00']);
  expect(tables.customers).toEqual([expect.stringMatching(/^b,1,10\.00,/)]);
});
