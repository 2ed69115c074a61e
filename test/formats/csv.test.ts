import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readCsv, readCsvSync, writeCsv } from '../../src/formats/csv/file.ts';
import { escapeFormula, formatCsvLine } from '../../src/formats/csv/format.ts';
import { formatRatio } from '../../src/support/ratio.ts';
import { createDirectory } from '../support/cli.ts';

test('escapes formulas, but not plain numbers', () => {
  const runs = ['=A1', '+1+1', '-x', '@x', '\tx', "'x", '-1e3'];
  expect(runs.map(escapeFormula)).toEqual(runs.map((text) => `'${text}`));
  expect(['-5', '+1.5', '007', 'a=b', -1e-7, null].map(escapeFormula)).toEqual([
    '-5',
    '+1.5',
    '007',
    'a=b',
    '-1e-7',
    '',
  ]);
});

test('any text that is written is read back exactly', async () => {
  const text = fc.string({ unit: fc.constantFrom(...'a1,"\'=-\t\r\n 水\u2028😀') });
  const rows = await fc.sample(fc.tuple(text, text, text), { seed: 1, numRuns: 20_000 });
  const file = join(createDirectory(), 'table.csv');
  await writeCsv(file, ['a', 'b', 'c'], rows);
  expect(readFileSync(file, 'utf8')).toBe([['a', 'b', 'c'], ...rows].map(formatCsvLine).join(''));
  expect(await Array.fromAsync(readCsv(file))).toEqual([['a', 'b', 'c'], ...rows]);
});

test.for([
  [
    'a,b\r\n1,2\r3,4',
    [
      ['a', 'b'],
      ['1', '2'],
      ['3', '4'],
    ],
  ],
  ['a\n\n""\n', [['a'], [''], ['']]],
  ["'tis,'-a,5\" disk,", [["'tis", '-a', '5" disk', '']]],
  [','.repeat(200), [Array(201).fill('')]],
  ['', []],
])('%j is parsed into its rows', ([text, rows]) => {
  expect([...readCsvSync(join(createDirectory({ table: text }), 'table'))]).toEqual(rows);
});

test('cells and lines may be longer than a read', async () => {
  const rows = [
    ['a', 'b'],
    ['é\r\n"'.repeat(200_000), 'x'.repeat(300_000)],
    ['1', '2'],
  ];
  const file = join(createDirectory(), 'table.csv');
  await writeCsv(file, rows[0], rows.slice(1));
  expect([...readCsvSync(file)]).toEqual(rows);
});

test.for([
  ['a\n"1', 'ends inside a quoted CSV cell'],
  ['"1"2', 'has text after its closing quote'],
])('the malformed CSV %j is rejected', ([text, message]) => {
  expect(() => [...readCsvSync(join(createDirectory({ table: text }), 'table'))]).toThrow(message);
});

test.for([
  [201, 200, 2, '1.01'],
  [1, 8, 2, '0.13'],
  [0, 3, 4, '0.0000'],
  [5, 2, 0, '3'],
  [1, 0, 2, ''],
  [2 ** 53 - 1, 3, 6, '3002399751580330.333333'],
])('%d / %d to %d decimals is "%s"', ([dividend, divisor, decimals, expected]) => {
  expect(formatRatio(dividend, divisor, decimals)).toBe(expected);
});
