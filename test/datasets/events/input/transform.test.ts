import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createLocalRunner } from '../../../../src/mapreduce/local/runner.ts';
import { createDirectory, runMillrace } from '../../../support/cli.ts';
import { compute } from '../compute.ts';
import {
  exportQuery,
  formatCsv,
  formatDateTime,
  formatJsonLines,
  getExpectedTables,
  getRefusal,
  mapRowsToCsv,
  ROWS,
} from './support.ts';

const SESSIONS = [...Map.groupBy(ROWS, ([user]) => user)].map(([session, rows]) => ({
  session,
  events: rows.map(([, item, category, type, ts]) => ({ item, category, type, ts })),
}));

/** The options of a run with this transform, which can import `./parse.ts`. */
function useTransform(code) {
  const parse = "export const parse = (value: unknown) => (typeof value === 'string' ? JSON.parse(value) : value);";
  return { config: { transform: join(createDirectory({ 'flatten.ts': code, 'parse.ts': parse }), 'flatten.ts') } };
}

test.each([
  ['JSON lines', () => formatJsonLines(SESSIONS)],
  ['delimited text', () => formatCsv(SESSIONS)],
  ['Parquet', () => exportQuery('from records', { records: SESSIONS })],
])('a transform makes several rows of one record of %s', async (_, createLog) => {
  const log = await createLog();
  expect(await getRefusal({ log })).toMatch(/transform/);
  const options = useTransform(`import type { Transform } from 'millrace';
    import { parse } from './parse.ts';
    export default (({ session, events }) => parse(events).map((event: object) => ({ ...event, user: session }))) as Transform;`);
  const { tables, rows } = await compute({ log }, { ...options, runner: createLocalRunner({ splitBytes: 1000 }) });
  expect([tables, rows.read]).toEqual([getExpectedTables(), 60]);
});

test('a transform joins a month and a day with the year in the name of the file', async () => {
  const log = mapRowsToCsv(
    (row) => row.with(4, formatDateTime(row[4]).slice(5, 13).split(/[- ]/)),
    ['user_id,item_id,cat_id,action,month,day,hour'],
  );
  expect(await getRefusal({ '2023.csv': log })).toMatch(/no column for "time".*transform/);
  const options = useTransform(`export default (row, { file }) =>
    ({ ...row, time: new Date(Date.UTC(file.match(/(\\d+).csv/)[1], row.month - 1, row.day, row.hour)) });`);
  expect((await compute({ '2023.csv': log }, options)).tables).toEqual(getExpectedTables());
});

test('a transform gets the key=value directories as columns', async () => {
  const options = useTransform("export default (row) => ({ ...row, date: [row.year, row.month, row.day].join('-') });");
  const { tables } = await compute({ 'year=2023/month=11/day=15/log': 'user,event,hits\n1,view,1\n' }, options);
  expect(tables.daily).toEqual(['2023-11-15,1,1,0,0,0,0']);
});

test.each([
  ['in the sample', 0],
  ['in a mapper', 4000],
])('an error %s names the file and the line of the transform', async (_, failingIndex) => {
  const log = formatJsonLines(
    Array.from({ length: 4001 }, (_, index) => ({ user: 1, item: index, event: 'view', ts: 1_700_000_000 })),
  );
  const options = useTransform(`interface Row {
      item: number;
    }
    export default (row: Row) => {
      if (row.item === ${failingIndex}) JSON.parse('{');
      return row;
    };`);
  // Vitest replaces Node's source maps, so this needs a process of its own.
  const cwd = createDirectory({ log, 'millrace.yaml': JSON.stringify(options.config) });
  expect((await runMillrace(['run', 'log', '--engine', 'local', '--out', 'results'], { cwd })).stderr).toMatch(
    /transform failed on a record of log: .*JSON.* \(flatten\.ts:5\)/,
  );
});

test.each([
  ['a syntax error', 'export default (', /Cannot build the transform .*flatten\.ts:1/s],
  ['no default export', 'export const flatten = 1;', /must export a function as its default/],
  ['an async function', 'export default async (row) => row;', /Expected the transform to return plain objects/],
])('a transform with %s is refused', async (_, code, message) => {
  expect(await getRefusal({ log: formatJsonLines(SESSIONS) }, useTransform(code))).toMatch(message);
});
