import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Workbook } from '@cj-tech-master/excelts';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { getCellFormat, toTextCell } from '../../src/pipeline/export/workbook-cells.ts';
import { createDirectory, runMillrace } from '../support/cli.ts';
import { readParquet } from '../support/parquet.ts';

const USERS = ['007', '12', '9007199254740993', '=1+1'];
const cwd = createDirectory({
  'log.csv': `user_id,item_id,event,time,price\n${USERS.map((user) => `${user},1,buy,1709290000,2.5\n`).join('')}`,
});
const runExport = (...flags) => runMillrace(['export', '--out', 'out', ...flags], { cwd });

function addJobTable(name, content) {
  mkdirSync(join(cwd, 'out/latest/jobs'), { recursive: true });
  const path = join(cwd, `out/latest/jobs/${name}.csv`);
  writeFileSync(path, content);
  onTestFinished(() => rmSync(path));
}

async function readSheets(file) {
  const workbook = new Workbook();
  await workbook.xlsx.readFile(join(cwd, file));
  const sheets = workbook.worksheets.map((sheet) => [
    sheet.name,
    sheet.getSheetValues().flatMap((row) => [row.slice(1)]),
  ]);
  return Object.fromEntries(sheets);
}

beforeAll(() => runMillrace(['run', 'log.csv', '--out', 'out'], { cwd, reject: true }));

test('Parquet has a typed file for each table, with the exact text', async () => {
  expect((await runExport('--format', 'parquet', '--output', 'tables')).exitCode).toBe(0);
  const tableFiles = readdirSync(join(cwd, 'out/latest')).filter((file) => /(?<!rejected)\.csv$/.test(file));
  expect(readdirSync(join(cwd, 'tables'))).toEqual(tableFiles.map((file) => file.replace('.csv', '.parquet')));
  const revenue = await readParquet(join(cwd, 'tables/revenue.parquet'));
  expect(revenue.types).toMatchObject({ day: 'DATE', orders: 'BIGINT', gross: 'DECIMAL(38,2)' });
  const users = await readParquet(join(cwd, 'tables/users.parquet'));
  expect(users.rows.map(([id]) => id).sort()).toEqual(USERS);
});

test('a workbook has ids as text, days as dates, money as numbers, and no formula', async () => {
  const { stdout } = await runExport('--format', 'xlsx', '--tables', 'users,revenue');
  const sheets = await readSheets(/millrace-[\d_]+\.xlsx$/.exec(stdout)[0]);
  expect(Object.keys(sheets)).toEqual(['users', 'revenue']);
  expect(sheets.users.map(([id]) => id).sort()).toEqual([...USERS, 'user_id']);
  const [header, row] = sheets.revenue;
  expect([row[0], row[header.indexOf('gross')]]).toEqual([new Date('2024-03-01'), 10]);
});

test("a user's table keeps its name, and sheet names are valid and distinct", async () => {
  const longName = 'a'.repeat(31);
  const names = ['revenue', 'history', `${longName}_1`, `${longName}_2`];
  for (const name of names) addJobTable(name, 'mine\n1\n');
  await runExport('--format', 'xlsx', '--output', 'names.xlsx', '--tables', `${names},builtin_revenue`);
  const sheets = await readSheets('names.xlsx');
  expect(Object.keys(sheets)).toEqual(['revenue', 'history~2', longName, `${longName.slice(2)}~2`, 'builtin_revenue']);
  expect(sheets.revenue).toEqual([['mine'], [1]]);
});

test('tables past the limits of a sheet are refused by name, before anything is written', async () => {
  addJobTable('tall', `n\n${'1\n'.repeat(2 ** 20)}`);
  addJobTable('wordy', `text\n${'😀'.repeat(2 ** 14)}\n`);
  const flags = ['--format', 'xlsx', '--output', 'limits/all.xlsx'];
  expect(await runExport(...flags)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/tall has 1,048,576 rows.*wordy has a cell.*--exclude tall,wordy/),
  });
  expect(existsSync(join(cwd, 'limits'))).toBe(false);
  expect((await runExport(...flags, '--exclude', 'tall,wordy')).exitCode).toBe(0);
});

test.for([
  [['--format', 'xlsx', '--tables', 'dialy'], 'no table "dialy". The tables are'],
  [['--format', 'parquet', '--output', 'log.csv'], 'is not a directory'],
])('the flags %j are refused', async ([flags, message]) => {
  expect(await runExport(...flags)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(message) });
});

test('a value that Excel would change is stored as text', () => {
  expect([123456789012345n, 1234567890123456n].map(getCellFormat('bigint').toCell)).toEqual([
    123456789012345,
    '1234567890123456',
  ]);
  expect(['1899-12-31', 'infinity'].map(getCellFormat('date').toCell)).toEqual(['1899-12-31', 'infinity']);
  expect(['a\0\r😀_x0041_', ' a'].map(toTextCell)).toEqual([
    'a_x0000__x000d_😀_x005f_x0041_',
    { richText: [{ text: ' a' }] },
  ]);
});
