import { expect, test } from 'vitest';
import { DATASETS } from '../../../src/cli/datasets.ts';
import { runCheck } from '../../../src/pipeline/gate/check.ts';
import { listRatioErrors } from '../../../src/pipeline/gate/ratio.ts';
import { listVerifiers } from '../../../src/pipeline/graph.ts';
import { queryDirectory } from '../../../src/pipeline/sql/local.ts';
import { TableChecks } from '../../../src/pipeline/tables/checks.ts';
import { readTableRows } from '../../../src/pipeline/tables/read-rows.ts';
import { createDirectory } from '../../support/cli.ts';

const HEADER = 'day,item,orders,quantity,revenue\n';
const sales = {
  name: 'sales',
  columns: { day: 'day', item: 'text', orders: 'count', quantity: 'quantity', revenue: 'money' },
  key: ['day', 'item'],
  checks: { has_orders: { level: 'soft', findViolation: ({ orders }) => (orders === 0 ? 'no orders' : undefined) } },
};
const writeSales = (rows) => createDirectory({ 'sales.csv': HEADER + rows, 'notes.csv': 'a\n1\n' });
const createChecks = (rows) => new TableChecks({ directory: writeSales(rows), scratch: createDirectory() });

test.for(DATASETS.flatMap((dataset) => dataset.tables.map((table) => [table.name, table, dataset])))(
  'the table %s has a key, and a verifier among the stages of its dataset',
  ([, { key, columns, verifiers = [] }, dataset]) => {
    expect([key.length, verifiers.length]).not.toContain(0);
    expect(Object.keys(columns)).toEqual(expect.arrayContaining(key));
    expect(listVerifiers([dataset])).toEqual(expect.arrayContaining(verifiers));
  },
);

test('rows are read typed and with their exact text, across chunks', () => {
  const rows = [...readTableRows(writeSales(`2024-03-01,"'=水, ""a""\nb",,-1.5,-0.10\n`.repeat(60_000)), sales)];
  expect(rows).toHaveLength(60_000);
  expect([...new Set(rows.map((row) => JSON.stringify(Object.values(row))))]).toEqual([
    JSON.stringify(['2024-03-01', '=水, "a"\nb', null, '-1.5', '-0.10']),
  ]);
});

test.for([
  ['2024-03-01,a,1,1,1.0\n', 'line 2'],
  ['2024-03-01,a,1,1,1.00', 'line 2'],
  ['2024-03-01,a,-1,1,1.00\n', 'negative count'],
])('the row %j makes its table unreadable', ([rows, message]) => {
  expect(createChecks(rows).listUnreadableTables([sales])).toEqual([expect.stringContaining(message)]);
});

test('the key and the row checks of a definition become checks of the gate', async () => {
  const checks = createChecks('2024-03-01,a,1,1,1.00\n2024-03-02,a,0,1,1.00\n2024-03-01,a,2,1,1.00\n');
  expect(checks.checkUniqueKeys([sales])).toMatchObject({
    status: 'failed',
    detail: 'sales.csv repeats 2024-03-01/a.',
  });
  expect(await Promise.all(checks.createRowChecks([sales]).map(runCheck))).toMatchObject([
    { name: 'has_orders', level: 'soft', status: 'failed', detail: 'sales.csv, 2024-03-02/a: no orders.' },
  ]);
});

test('SQL has exact money, and only the declared tables', async () => {
  const directory = writeSales('2024-03-01,a,1,0.0001,-12345678901234567890.12\n');
  const query = (sql) => queryDirectory(directory, [{ tables: [sales], files: [], stages: [] }], sql);
  const [row] = await Array.fromAsync(
    (await query('select revenue, typeof(revenue), typeof(quantity) from sales')).rows,
  );
  expect(row.map(String)).toEqual(['-12345678901234567890.12', 'DECIMAL(38,2)', 'DECIMAL(38,4)']);
  await expect(query('from notes')).rejects.toThrow('The tables are sales.');
});

test.for([
  ['1.01', 201, 200, true],
  ['1.00', 201, 200, false],
  ['0.3333', 1, 3, true],
  ['0.3334', 1, 3, false],
  ['', 1, 0, true],
  ['', 0, 1, false],
  ['0.00', 0, 0, false],
])('whether %j is %i / %i rounded half up: %s', ([cell, dividend, divisor, expected]) => {
  expect(listRatioErrors('ratio', cell, dividend, divisor).length === 0).toBe(expected);
});
