import { gzipSync, zstdCompressSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { describePlan } from '../../../../src/datasets/events/input/plan.ts';
import { formatRows } from '../../../support/logs/five-columns.ts';
import { compute } from '../compute.ts';
import { CLEAN_CSV, formatDateTime, getExpectedTables, getRefusal, HEADER, mapRowsToCsv, ROWS } from './support.ts';

const JSON_LINES = ROWS.map(
  ([user, item, category, behavior, time]) =>
    `{"userId":"${user}","itemId":${item},"more":{"a":[1]},"categoryId":${category},"action":"${behavior}","time":${time}}\n`,
);

test.each(
  Object.entries({
    'no header': formatRows(ROWS),
    'no header, an extra column': formatRows(ROWS.map((row) => [...row, 'x'])),
    'a byte-order mark and CRLF': `\uFEFF${formatRows(ROWS, '\r\n')}`,
    gzip: gzipSync(CLEAN_CSV),
    'gzip members with padding between them': Buffer.concat([
      gzipSync(formatRows([HEADER, ...ROWS.slice(0, 9)])),
      Buffer.alloc(100),
      gzipSync(formatRows(ROWS.slice(9))),
    ]),
    zstd: zstdCompressSync(CLEAN_CSV),
    semicolons: CLEAN_CSV.replaceAll(',', ';'),
    tabs: CLEAN_CSV.replaceAll(',', '\t'),
    padding: CLEAN_CSV.replaceAll(',', ' , '),
    quotes: CLEAN_CSV.replace(/[^,\n]+/g, '"$&"'),
    'quotes escaped with backslashes': mapRowsToCsv((row) => ['"5\\", \\"wide"', ...row], ['note', ...HEADER]),
    'a separator at the end of each data row': mapRowsToCsv((row) => [...row, '']),
    'ids as spreadsheet formulas': mapRowsToCsv((row) => row.with(0, `="${row[0]}"`)),
    'a title and empty rows': `Shop export,,,,\n,,,,\n\n${CLEAN_CSV}  \n,,,,\n`,
    'two concatenated exports': `${formatRows([HEADER, ...ROWS.slice(0, 9)])}\uFEFF${formatRows([HEADER, ...ROWS.slice(9)])}`,
    'other column names, in another order': mapRowsToCsv(
      (row) => row.toReversed(),
      ['Event Time', 'ACTION', 'Category', 'SKU', 'CustomerId'],
    ),
    milliseconds: mapRowsToCsv((row) => row.with(4, `${row[4]}999`)),
    'written times': mapRowsToCsv((row) => row.with(4, formatDateTime(row[4]))),
    'line ends inside quotes': mapRowsToCsv(
      (row, index) => [index % 9 ? '"a, ""b"""' : '"one\r\n\r\ntwo,""x"""', ...row],
      ['note', ...HEADER],
    ),
    'JSON lines': JSON_LINES.join(''),
    "Python's NaN in JSON": JSON_LINES.join('').replaceAll('[1]', '[NaN, "\\"NaN"]'),
    'JSON objects without line ends': JSON_LINES.map((line) => line.trim()).join(''),
  }),
)('a file with %s gives the tables of the clean one', async (_, content) => {
  const { tables, rows } = await compute({ log: content });
  expect(tables).toEqual(getExpectedTables());
  expect([rows.read, rows.kept]).toEqual([60, 60]);
});

test('directories and globs give each file once, without hidden, excluded or empty ones', async () => {
  const files = {
    'a/1.csv': formatRows(ROWS.slice(0, 20)),
    'a/b/2.tsv': formatRows([HEADER, ...ROWS.slice(20)]).replaceAll(',', '\t'),
    'a/_SUCCESS': 'x',
    'a/notes.md': '# Notes',
    'a/3.csv': '',
  };
  const result = await compute(files, { inputs: ['a', 'a/*.csv'], config: { exclude: ['*.md'] } });
  expect(result.tables).toEqual(getExpectedTables());
  expect(result.files.map(({ read }) => read)).toEqual([20, 40]);
  expect(describePlan(result.plan)).toMatch(/Empty: .*3\.csv/);
});

test('text in another encoding is refused, and is read once "encoding" names it', async () => {
  const rows = ROWS.map((row) => row.with(2, row[2] === '5' ? 'Küche' : 'Garten'));
  const log = Buffer.from(formatRows([HEADER, ...rows]), 'latin1');
  expect(await getRefusal({ log })).toMatch(/30 rows .* not UTF-8\. Set "encoding"/);
  expect((await compute({ log }, { config: { encoding: 'windows-1252' } })).tables).toEqual(getExpectedTables(rows));
});

test('a second header with other columns is refused, and the two exports are read as two files', async () => {
  const swap = ([user, item, ...others]) => [item, user, ...others];
  const [first, second] = [
    formatRows([HEADER, ...ROWS.slice(0, 30)]),
    formatRows([HEADER, ...ROWS.slice(30)].map(swap)),
  ];
  expect(await getRefusal({ log: first + second })).toMatch(/second header.*item_id, user_id.*separate files/);
  expect((await compute({ first, second })).tables).toEqual(getExpectedTables());
});

test('rows with a row name that the header lacks are refused, and are read by column numbers', async () => {
  const log = mapRowsToCsv((row, index) => [`"${index}"`, ...row]);
  expect(await getRefusal({ log })).toMatch(/header has 5 columns, and the rows have 6 fields/);
  const sources = { r: { columns: { user: 2, item: 3, category: 4, behavior: 5, time: 6 } } };
  expect((await compute({ log }, { config: { sources, source: 'r' } })).tables).toEqual(getExpectedTables());
});
