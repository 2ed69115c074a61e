import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { DATASETS } from '../../src/cli/datasets.ts';
import { formatTable } from '../../src/cli/table.ts';
import { toCsvCell } from '../../src/engines/query-result.ts';
import { formatCsvLine } from '../../src/formats/csv/format.ts';
import { queryDirectory } from '../../src/pipeline/sql/local.ts';
import { createDirectory, runMillrace } from '../support/cli.ts';
import { readParquet } from '../support/parquet.ts';
import { createSnapshotFiles } from '../support/shop.ts';

const TITLE = '\t水車, "live"\r\nagain\u2028';
const cwd = createDirectory({
  'log.csv': ['007', '=1+1', "'q", '9007199254740993'].map((user) => `${user},1,${user},pv,1709290000\n`).join(''),
  ...createSnapshotFiles([{ name: TITLE, popularity: 70, album: { release_date: '2019' } }]),
});
const out = join(cwd, "it's [a]=b*");
const sql = (query, directory = out, ...flags) => runMillrace(['sql', query, '--out', directory, ...flags]);
const readRows = async (query) => Array.fromAsync((await queryDirectory(join(out, 'latest'), DATASETS, query)).rows);

beforeAll(() => runMillrace(['run', 'log.csv', '--spotify', 'snapshots', '--out', out], { cwd, reject: true }));

test('SQL sees the exact text, and the CSV that it prints is escaped again', async () => {
  const { stdout } = await sql('select user_id, length(user_id) as n, -pv as minus, r_score from users order by 1');
  expect(stdout).toBe("user_id,n,minus,r_score\n''q,2,-1,\n007,3,-1,\n9007199254740993,16,-1,\n'=1+1,4,-1,");
  expect(await readRows('select track_name, release_date from tracks')).toEqual([[TITLE, '2019']]);
});

test('DuckDB formats the CSV of a select statement as the general writer does', async () => {
  const texts = ['', 'a', '-1.5', '-1.', '+1', '-a', '@a', '=1,2', "''a", '\t', 'a"b', 'a\rb', '1\n', '-1\n', '水'];
  const query = `select text, text, null as nothing, number, number * 0.5 as half, number::double as real, [text] as list,
      (number / 10)::decimal(2, 2) as share, number < 0 as flag, date '2024-03-01' + number as day,
      timestamp '2024-03-01' + to_microseconds(250000 * number) as moment, sum(number) over () as total
    from unnest([${texts.map((text) => `'${text}'`)}, null]) as texts(text), unnest([-1, 0, 4, null]) as numbers(number)
    order by 1 desc, 4; -- end`;
  const formatLines = async (sql) => {
    const { csvLines, rows } = await queryDirectory(join(out, 'latest'), DATASETS, sql);
    const lines = await Array.fromAsync(csvLines ?? rows, (item) =>
      csvLines ? item : formatCsvLine(item.map(toCsvCell)),
    );
    return { isFormattedByDuckDb: Boolean(csvLines), text: lines.join('') };
  };
  const general = await formatLines(`select 1; ${query}`);
  expect(general).toEqual({ isFormattedByDuckDb: false, text: expect.stringContaining(`"'=1,2"`) });
  expect(await formatLines(query)).toEqual({ isFormattedByDuckDb: true, text: general.text });
});

test('a pragma is answered', async () => {
  expect((await sql("pragma table_info('daily')")).stdout).toContain('0,day,DATE');
});

test('days, counts and decimals are typed', async () => {
  const [row] = await readRows('select day + 1, dau * 2, popularity_avg from daily, popularity_by_genre');
  expect(row.map(String)).toEqual(['2024-03-02', '8', '70.00']);
});

test("a user's table is numeric only where no digit is lost", async () => {
  mkdirSync(join(out, 'latest/jobs/mine'), { recursive: true });
  writeFileSync(
    join(out, 'latest/jobs/mine/counts.csv'),
    'id,"a ""n""",share,long\n007,10,0.5,12345678901234567890\n8,,1,1\n',
  );
  expect(await readRows('select * from mine_counts')).toEqual([
    ['007', 10n, 0.5, '12345678901234567890'],
    ['8', null, 1, '1'],
  ]);
});

test('JSON has the exact text and every digit', async () => {
  const query = `select user_id as id, 9007199254740993 as id, 1.10 as price, date '2024-03-01' as day, null as nothing,
    [{'n': 2.50}] as nested from users where user_id in ('=1+1', '007') order by 1`;
  const rest = '"id_1":9007199254740993,"price":1.10,"day":"2024-03-01","nothing":null,"nested":[{"n":2.50}]}';
  expect((await sql(query, out, '--format', 'json')).stdout).toBe(`[\n{"id":"007",${rest},\n{"id":"=1+1",${rest}\n]`);
  const file = join(cwd, 'result.jsonl');
  await sql(query, out, '--output', file);
  expect(readFileSync(file, 'utf8')).toBe(`{"id":"007",${rest}\n{"id":"=1+1",${rest}\n`);
});

test.for([
  ['one statement', '', 'sum(pv) + 9007199254740992'],
  ['several statements', 'create macro big(n) as n + 9007199254740992;', 'big(sum(pv))'],
])('Parquet has the exact text and the types of the result of %s', async ([, setUp, total]) => {
  const file = join(cwd, "it's.parquet");
  const query = `${setUp}
    select user_id, ${total} as total, [1.5] as list from users where user_id = '=1+1' group by all; -- end`;
  expect(await sql(query, out, '--output', file)).toMatchObject({ exitCode: 0, stdout: '' });
  expect(await readParquet(file)).toEqual({
    types: { user_id: 'VARCHAR', total: 'DECIMAL(38,0)', list: 'DECIMAL(2,1)[]' },
    rows: [['=1+1', '9007199254740993', ['1.5']]],
  });
});

test('a query that fails after its first rows leaves no file', async () => {
  const file = join(cwd, 'failed.parquet');
  const query = "select if(i < 900000, i, error('late failure')) from range(1000000) as numbers(i)";
  expect(await sql(query, out, '--output', file)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('late failure'),
  });
  expect(existsSync(file)).toBe(false);
});

test.for([
  [['--format', 'parquet'], 'needs --output'],
  [['--output', 'result.xls'], 'Add --format'],
  [['--output', '.', '--format', 'csv'], 'not the path of a regular file'],
])('the flags %j are refused', async ([flags, message]) => {
  expect(await sql('select 1', out, ...flags)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(message) });
});

test('a wrong query or an empty directory is exit 2', async () => {
  const [wrong, empty] = await Promise.all([sql('select * from nothing'), sql('select 1', createDirectory())]);
  expect(wrong).toMatchObject({
    exitCode: 2,
    stdout: '',
    stderr: expect.stringMatching(/The tables are .*categories, .*daily/),
  });
  expect(empty).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('Nothing is published') });
});

test('a table for the terminal aligns wide characters and escapes control characters', () => {
  expect(
    formatTable(
      ['name', 'n'],
      [
        ['水車', 5],
        ['\x1b[2J', 10],
      ],
    ).split('\n'),
  ).toEqual(['name        n', '─────────  ──', '水車        5', '\\u001b[2J  10']);
});
