import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { compareTableRows } from '../../../src/pipeline/tables/compare-rows.ts';
import { createDirectory } from '../../support/cli.ts';

const SALES = { name: 'sales', columns: { id: 'text', units: 'count' }, key: ['id'] };
const writeSales = (rows) => createDirectory({ 'sales.csv': `id,units\n${rows.join('')}` });

test('counts the rows that were added, removed and changed, in any order and across spilled partitions', () => {
  const before = Array.from({ length: 70_000 }, (_, id) => `${id},1\n`);
  const after = Array.from({ length: 70_000 }, (_, index) => `${index + 500},${index % 100 === 0 ? 2 : 1}\n`).reverse();
  const scratch = createDirectory();
  const changes = compareTableRows(SALES, [writeSales(before), writeSales(after)], scratch);
  expect(changes).toEqual({ before: 70_000, after: 70_000, added: 500, removed: 500, changed: 695 });
  expect(readdirSync(scratch)).toEqual([]);
});

test('a key may have quoted separators, and need not be the first column', () => {
  const table = { ...SALES, columns: { units: 'count', id: 'text' } };
  const write = (rows) => createDirectory({ 'sales.csv': `units,id\n${rows}` });
  const directories = [write('1,"a,\n""b"\n1,"a,c"\n'), write('2,"a,\n""b"\n1,"a,d"\n')];
  const changes = compareTableRows(table, directories, createDirectory());
  expect(changes).toEqual({ before: 2, after: 2, added: 1, removed: 1, changed: 1 });
});

test('a missing table has no rows', () => {
  const changes = compareTableRows(SALES, [createDirectory(), writeSales(['a,1\n'])], createDirectory());
  expect(changes).toEqual({ before: 0, after: 1, added: 1, removed: 0, changed: 0 });
});
