import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { quoteCell } from '../../src/formats/csv/format.ts';
import { getBuiltInJobBundle } from '../../src/mapreduce/built-in.ts';
import { runShell } from '../mapreduce/support.ts';
import { formatRows, generateFiveColumnRows } from '../support/logs/five-columns.ts';
import { classifyRows } from '../support/model/five-columns.ts';
import { countBehaviors } from '../support/model/users.ts';

const FIRST = ['1', '1', '1', 'pv', '1600000000'];
const ROWS = [FIRST, ...(await fc.sample(generateFiveColumnRows(1_600_000_000), { seed: 6, numRuns: 8 })).flat()];
const startedAt = Date.now() / 1000;

// Sorting by the key alone, after a reversal, gives the reducer each key's values in another order.
const buildPipeline = (job, flags = '') =>
  `node ${job}/mapper.mjs ${flags} | tac | LC_ALL=C sort -s -t $'\\t' -k1,1 | node ${job}/reducer.mjs`;

async function runPipe(script, input = formatRows(ROWS)) {
  const { stdout, stderr, exitCode } = await runShell(getBuiltInJobBundle('.'), script, { input });
  expect(exitCode, stderr).toBe(0);
  return { lines: stdout.split('\n').filter(Boolean).sort(), stderr };
}

const countByDay = (events) =>
  [...Map.groupBy(events, (e) => `${e.day}\t${e.behavior}`)].map(([key, same]) => `${key}\t${same.length}`).sort();

test('daily_metrics counts every valid line in UTC, and reports the others as counters', async () => {
  const { valid, rows } = classifyRows(ROWS, { timezone: 'UTC', startedAt });
  const { lines, stderr } = await runPipe(buildPipeline('daily_metrics'));
  expect(lines).toEqual(countByDay(valid));
  expect(stderr).toContain(`reporter:counter:Millrace rows,malformed,${rows.malformed}\n`);
});

test('it takes a zone and a window', async () => {
  const { valid } = classifyRows(ROWS, { timezone: 'Asia/Kathmandu', from: '2020-09-13', startedAt });
  expect((await runPipe(buildPipeline('daily_metrics', '--timezone Asia/Kathmandu --from 2020-09-13'))).lines).toEqual(
    countByDay(valid),
  );
});

test('user_agg adds up the parts of several mappers', async () => {
  const { valid } = classifyRows([...ROWS, ...ROWS], { timezone: 'UTC', startedAt });
  const script =
    'log=$(cat); for _ in 1 2; do node user_agg/mapper.mjs <<<"$log"; done | LC_ALL=C sort | node user_agg/reducer.mjs';
  expect((await runPipe(script)).lines).toEqual(
    [...Map.groupBy(valid, (e) => e.user)]
      .map(([user, own]) => [user.replaceAll('\\', '\\\\').replace('\x01', '\\x01'), ...countBehaviors(own)].join('\t'))
      .sort(),
  );
});

test('clean_events writes the kept events, and can stand before a counting job', async () => {
  const { events } = classifyRows(ROWS, { timezone: 'UTC', startedAt });
  const cleaned = events.map((e) => [e.user, e.item, e.category].map(quoteCell).concat(e.behavior, e.ts).join()).sort();
  expect((await runPipe(buildPipeline('clean_events'))).lines).toEqual(cleaned);
  expect((await runPipe(`${buildPipeline('clean_events')} | ${buildPipeline('daily_metrics')}`)).lines).toEqual(
    countByDay(events),
  );
});

test('a header picks the source, whose equal rows may be different events', async () => {
  const log = `user_id,item_id,behavior_type,user_geohash,item_category,time\n${'1,2,4,,3,2014-12-06 02\n'.repeat(2)}`;
  expect((await runPipe(buildPipeline('clean_events'), log)).lines).toEqual(Array(2).fill('1,2,3,buy,1417802400'));
});

test.each(['', '\n\n', 'not a row\n'])('a split without events gives no output: %j', async (input) => {
  expect((await runPipe(buildPipeline('user_agg'), input)).lines).toEqual([]);
});

test('a log in Taobao’s days is counted in Asia/Shanghai, as `millrace run` counts it', async () => {
  const lateInUtc = '1,2,3,pv,1511632800\n';
  expect((await runPipe(buildPipeline('daily_metrics'), lateInUtc)).lines).toEqual(['2017-11-26\tpv\t1']);
  const withLaterDays = `${lateInUtc}1,2,3,pv,1600020000\n`;
  expect((await runPipe(buildPipeline('daily_metrics'), withLaterDays)).lines).toEqual([
    '2017-11-25\tpv\t1',
    '2020-09-13\tpv\t1',
  ]);
});

test('clean_events links anonymous ids to users, and user_agg alone does not', async () => {
  const log = 'user_id,anonymous_id,event,ts\n,a,view,1600000000\nu,a,purchase,1600000001\n,b,search,1600000002\n';
  expect((await runPipe(buildPipeline('clean_events'), log)).lines).toEqual([
    'anon:b,,,other,1600000002',
    'u,,,buy,1600000001',
    'u,,,pv,1600000000',
  ]);
  expect((await runPipe(buildPipeline('user_agg'), log)).lines).toEqual([
    'anon:a\t1\t0\t0\t0',
    'anon:b\t0\t0\t0\t0',
    'u\t0\t0\t0\t1',
  ]);
});
