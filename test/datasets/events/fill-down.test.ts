import { expect, test } from 'vitest';
import { createLocalRunner } from '../../../src/mapreduce/local/runner.ts';
import { createOrderLines, FILL_DOWN_CONFIG, ORDER_LINES_HEADER } from '../../support/logs/order-lines.ts';
import { compute, plan } from './compute.ts';

test('lines that are filled down give the tables of complete lines, across batches and splits', async () => {
  const runner = createLocalRunner({ threads: 2, splitBytes: 10_000 });
  const filled = await compute({ 'orders.csv': createOrderLines(3000) }, { config: FILL_DOWN_CONFIG, runner });
  const complete = await compute(
    { 'orders.csv': createOrderLines(3000, { isComplete: true }) },
    { config: { ...FILL_DOWN_CONFIG, fillDown: false } },
  );
  expect(filled.rows).toMatchObject({ read: 9000, kept: 6750, ignored: 2250 });
  expect(filled.tables).toEqual(complete.tables);
});

test('no value passes to another order, to a row without an order, or to the next file', async () => {
  const time = '2025-03-03 10:00:00';
  const files = {
    'a.csv': `${ORDER_LINES_HEADER}1,ann,paid,EUR,DE,${time},x,1\n2,bob,,,,${time},x,1\n,cy,,,,${time},x,1\n3,dee,paid,EUR,DE,${time},x,1\n`,
    'b.csv': `${ORDER_LINES_HEADER}3,dee,,,,${time},y,1\n`,
  };
  expect((await compute(files, { config: FILL_DOWN_CONFIG })).rows).toMatchObject({ kept: 2, unknown_behavior: 3 });
});

test('a null word is filled in, and is not an order id', async () => {
  const rows = ['1,ann,paid,EUR', '1,NULL,NULL,NULL', 'NULL,bob,paid,EUR', 'NULL,cy,NULL,NULL'];
  const log = ORDER_LINES_HEADER + rows.map((row, item) => `${row},DE,2025-03-03 10:00:00,${item},1\n`).join('');
  expect((await compute({ log }, { config: FILL_DOWN_CONFIG })).rows).toMatchObject({ kept: 3, unknown_behavior: 1 });
});

test('a source without an order column is refused', async () => {
  await expect(plan({ 'log.csv': '1,2,3,pv,1700000000\n' }, { config: { fillDown: true } })).rejects.toThrow(
    /"fillDown" applies to the lines of an order/,
  );
});
