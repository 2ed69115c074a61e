import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import * as v from 'valibot';
import { expect, test } from 'vitest';
import { configSchema } from '../../../../src/cli/config.ts';
import { createEventsPlan } from '../../../../src/datasets/events/create-plan.ts';
import { createDirectory } from '../../../support/cli.ts';
import { STARTED_AT } from '../../../support/logs/values.ts';
import { compute } from '../compute.ts';
import { exportQuery, getExpectedTables, getRefusal, HEADER, ROWS } from './support.ts';

const createRecord = (row) => Object.fromEntries(HEADER.map((name, index) => [name, row[index]]));
const records = ROWS.map(createRecord);
const TIME = 'make_timestamp(ts::bigint * 1000000)';

test('every row is accounted for, and a line end in an id stays', async () => {
  const extraRow = ['a\nb', '1', '1', 'pv', '1700000000'];
  const query =
    'select * replace (category_id::bigint as category_id, to_timestamp(ts::bigint) as ts), [1] as extra from records';
  const log = await exportQuery(query, { records: [...records, createRecord(extraRow), {}] });
  const { tables, rows } = await compute({ 'log [1].parquet': log });
  expect(tables).toEqual(getExpectedTables([...ROWS, extraRow]));
  expect(rows).toMatchObject({ read: 62, kept: 61, anonymous: 1 });
});

test.each([
  ['binary strings', 'select * replace (encode(user_id) as user_id, encode(behavior) as behavior) from records'],
  ['whole doubles as ids', 'select * replace (item_id::double as item_id) from records'],
  ['a date and a time', `select * exclude (ts), ${TIME}::date as date, ${TIME}::time as time from records`],
  [
    'a date and a time as text',
    `select * exclude (ts), ${TIME}::date::text as date, ${TIME}::time::text as time from records`,
  ],
])('columns of %s are read', async (_, query) => {
  expect((await compute({ log: await exportQuery(query, { records }) })).tables).toEqual(getExpectedTables());
});

test.each([
  ['a struct', '{ item: item_id, category: category_id }'],
  ['a list of structs', '[{ item: item_id, category: category_id }]'],
  ['a map', "map { 'item': item_id, 'category': category_id }"],
  ['a list of entries', "[{ key: 'category', value: category_id }, { key: 'item', value: item_id }]"],
  ['JSON text', 'to_json({ item: item_id, category: category_id })::varchar'],
])('a path leads through %s', async (_, expression) => {
  const log = await exportQuery(`select user_id, behavior, ts, ${expression} as details from records`, { records });
  const columns = {
    user: 'user_id',
    behavior: 'behavior',
    time: 'ts',
    item: 'details.item',
    category: 'details.category',
  };
  expect((await compute({ log }, { config: { sources: { shop: { columns } } } })).tables).toEqual(getExpectedTables());
});

test('many files are converted together, each with its own columns, and a damaged one is named', async () => {
  const files = {};
  for (const [index, record] of records.slice(0, 2).entries()) {
    const query = `select ${(index === 0 ? HEADER : HEADER.toReversed()).join()} from records`;
    const log = await exportQuery(query, { records: [record] });
    for (let copy = 0; copy < 2 * availableParallelism(); copy++) files[`${copy}-${index}.parquet`] = log;
  }
  const { tables, rows } = await compute(files);
  expect(tables).toEqual(getExpectedTables(ROWS.slice(0, 2)));
  expect(rows).toMatchObject({ read: Object.keys(files).length, kept: 2 });
  expect(await getRefusal({ ...files, '1-bad.parquet': 'PAR1 and no more' })).toMatch(/1-bad.parquet as Parquet/);
});

test('an infinite time is a bad time', async () => {
  const query = "select * replace (if(item_id = '100', 'infinity', to_timestamp(ts::bigint)) as ts) from records";
  expect((await compute({ log: await exportQuery(query, { records }) })).rows).toMatchObject({ bad_time: 1, kept: 59 });
});

test('a later plan converts only the files that changed', async () => {
  const [first, second] = await Promise.all(
    [1, 2].map((limit) => exportQuery(`from records limit ${limit}`, { records })),
  );
  const directory = createDirectory({ 'a.parquet': first, 'b.parquet': first });
  const request = { inputs: [directory], flags: {}, config: v.parse(configSchema, {}), startedAt: STARTED_AT };
  const cacheDirectory = createDirectory();
  const listCopies = async () => {
    const { files } = await createEventsPlan({ ...request, scratch: createDirectory(), cacheDirectory });
    return files.map(({ path }) => ({
      path,
      written: statSync(path, { bigint: true }).mtimeNs,
      lineCount: readFileSync(path, 'utf8').split('\n').length - 1,
    }));
  };
  const before = await listCopies();
  writeFileSync(join(directory, 'b.parquet'), second);
  const after = await listCopies();
  expect(after[0]).toEqual(before[0]);
  expect([before[1].lineCount, after[1].lineCount, existsSync(before[1].path)]).toEqual([1, 2, false]);
});
