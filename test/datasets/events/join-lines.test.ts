import { expect, test } from 'vitest';
import { compute } from './compute.ts';

const HEADER = 'user_id,item_id,category_id,behavior,ts\n';
const OTHER_ROWS = [1, 2, 3].map((user) => `${user},2,3,pv,1700000000\n`).join('');

test.each([
  ['in the first column, where the second line looks like a whole row', '"a\nb"'],
  ['that starts with a quote', '"""a"" and\nb"'],
])('reads the only multi-line cell of a file %s', async (_, cell) => {
  const { rows, tables } = await compute({ 'log.csv': `${HEADER}${OTHER_ROWS}${cell},2,3,pv,1700000000\n` });
  expect(rows).toMatchObject({ read: 4, kept: 4 });
  expect(tables.users).toContain(`${cell},1,0,0,0,1700000000,1700000000,1,,,browser`);
});

test('does not join lines at a quote that closes in the middle of a cell', async () => {
  const { rows } = await compute({ 'log.csv': `${HEADER}${OTHER_ROWS}"4,2,3,pv,1700000000\n5"x,2,3,pv,1700000000\n` });
  expect(rows).toMatchObject({ read: 5, malformed: 1, kept: 4 });
});
