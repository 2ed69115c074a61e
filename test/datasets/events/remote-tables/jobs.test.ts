// The jobs on remote tables, on the local runner, against the code that the driver runs on CSV files.

import { cpSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createEventChecks } from '../../../../src/datasets/events/checks/checks.ts';
import { readNewestEventTime } from '../../../../src/datasets/events/checks/recurring/event-age.ts';
import { runOnEvents } from '../../../../src/datasets/events/compute/run-job.ts';
import { compareRows } from '../../../../src/datasets/events/remote-tables/compare.ts';
import { finishRows } from '../../../../src/datasets/events/remote-tables/finish.ts';
import { runTableJob } from '../../../../src/datasets/events/remote-tables/run-job.ts';
import { createSegmentsView } from '../../../../src/datasets/events/report/audience.ts';
import { ReportSource } from '../../../../src/datasets/events/report/source.ts';
import { findWholeDays } from '../../../../src/datasets/events/report/whole-days.ts';
import { readTotals } from '../../../../src/datasets/events/store/totals.ts';
import { loadTablesJob } from '../../../../src/datasets/events/user-metrics/load.ts';
import { HashedIdSet } from '../../../../src/events/erasure/hashed-ids.ts';
import { createLocalRunner } from '../../../../src/mapreduce/local/runner.ts';
import { runCheck } from '../../../../src/pipeline/gate/check.ts';
import { readRemoteTable, writeRemoteTable } from '../../../../src/pipeline/tables/remote-table.ts';
import { getTable } from '../../../../src/tables/lookup.ts';
import { createDirectory } from '../../../support/cli.ts';
import { computeTables, corruptRun, EXPORT_CONFIG, runGate } from '../checks/support.ts';
import { EXPORT_FILES, readCsvAsJsonLines } from './support.ts';

const good = await computeTables(
  { '1.csv': EXPORT_FILES['logs/1.csv'], '2.csv': EXPORT_FILES['logs/2.csv'] },
  EXPORT_CONFIG,
);
const run = { ...good, runner: createLocalRunner() };
const readTable = (name, { directory } = good) => readCsvAsJsonLines(join(directory, `${name}.csv`));
const writePart = (lines) => join(createDirectory({ part: lines.map((line) => `${line}\n`).join('') }), 'part');
const readParts = (parts) => parts.flatMap((part) => readFileSync(part, 'utf8').split('\n').slice(0, -1)).sort();

/** The gate's results for a run whose table `name` is scanned by the job, in two partitions by user. */
async function runRemoteGate(staged, name, lines = readTable(name, staged)) {
  const options = { file: `${name}.csv`, settings: good.plan.settings, uncountedEvents: 50 };
  const scans = [];
  for (const partition of Map.groupBy(lines, (line) => /"u[014]"/.test(line)).values())
    scans.push(...(await runTableJob({ name: 'scan-rows', options, inputs: [writePart(partition)] }, run)).results);
  const checks = createEventChecks({ ...staged, directory: good.directory }, new Map([[name, scans]]));
  return Object.fromEntries((await Promise.all(checks.map(runCheck))).map((result) => [result.name, result]));
}

test('finish_rows writes the rows of the CSV files, and a summary that gives the same report', async () => {
  const tablesRun = { ...run, ...(await loadTablesJob(good.plan)) };
  const { tableInputs } = readTotals(await runOnEvents(tablesRun.bundle, tablesRun), tablesRun);
  const directory = createDirectory();
  cpSync(good.directory, directory, { recursive: true });
  for (const [metric, inputs] of tableInputs.entries().filter(([metric]) => metric.userRows)) {
    const context = { settings: good.plan.settings, unattributed: new Map(), scratch: run.scratch };
    const { parts, summary } = await finishRows(`${metric.name}.csv`, { ...inputs, ...context }, run);
    expect(readParts(parts)).toEqual(readTable(metric.name));
    const path = join(directory, `${metric.name}.csv`);
    rmSync(path);
    await writeRemoteTable(path, summary);
  }
  expect(readRemoteTable(join(directory, 'users.csv')).rowCount).toBe(20);
  const [actual, expected] = [directory, good.directory].map((path) => {
    const source = new ReportSource(path, { settings: good.plan.settings, dataSets: {} });
    return [createSegmentsView(source), findWholeDays(source), readNewestEventTime(path)];
  });
  expect(actual).toEqual(expected);
});

test.for([
  [undefined, 'users', /u1/, 'u1'],
  [undefined, 'customers', /u4/, 'u4'],
  ['users_unique', 'users', /\nu1,/, '\nu4,'],
  ['user_rows_possible', 'users', /(\nu1,.*),,,browser/, '$1,5,5,browser'],
  ['segments_match_users', 'users', /browser/, 'buyer'],
  ['event_totals_agree', 'users', /\nu1,.*/, ''],
  ['keys_unique', 'customers', /\nu0,/, '\nu4,'],
  ['customer_rows_possible', 'customers', /\nu4,4/, '\nu4,0'],
  ['customers_match_orders', 'customers', /82\.00/, '81.00'],
])('scan_rows gives every check the result that the file gives (%s, %s)', async ([check, name, ...fault]) => {
  const staged = corruptRun(good, `${name}.csv`, ...fault);
  const results = await runRemoteGate(staged, name);
  expect(results).toEqual(await runGate(staged));
  if (check) expect(results[check].status).toBe('failed');
});

test.for(['users', 'customers'])('scan_rows reports a malformed row of %s', async (name) => {
  const [first, ...rest] = readTable(name);
  for (const line of [
    first.slice(0, -5),
    first.replace('}', ',"extra":""}'),
    first.replace(/"r_score":"\d?"/, '"r_score":"x"'),
  ]) {
    const options = { file: `${name}.csv`, settings: good.plan.settings };
    const { results } = await runTableJob({ name: 'scan-rows', options, inputs: [writePart([line, ...rest])] }, run);
    expect(results).toContainEqual({ error: expect.stringContaining('is not a row of') });
  }
});

test('compare_rows finds a changed cell, and a missing, repeated or malformed row', async () => {
  const lines = readTable('customers');
  const compare = (otherLines) =>
    compareRows(
      getTable(good.tables, 'customers'),
      { typescript: [writePart(lines)], spark: [writePart(otherLines)] },
      run,
    );
  expect(await compare(lines.toReversed())).toEqual({ rows: [10, 10], differences: [] });
  const [u0, u4, u8] = lines.slice(-3);
  const { rows, differences } = await compare([
    ...lines.slice(0, -3),
    u0.replace('71.75', '71.7'),
    u4,
    u4,
    u8.slice(1),
  ]);
  expect(rows).toEqual([10, 11]);
  expect(differences.sort()).toEqual([
    'user_id nothing: typescript has no row, spark has one row',
    'user_id u0, column revenue: typescript has 71.75, spark has 71.7',
    'user_id u4: typescript has one row, spark has 2 rows',
    'user_id u8: typescript has one row, spark has no row',
  ]);
});

test('erase_rows removes the rows of erased users, malformed ones too, and changes no other', async () => {
  const users = new HashedIdSet('0123456789abcdef');
  for (const id of ['u1', 'a,"b"\nc']) users.add(id);
  const erasure = { key: '0123456789abcdef', users: users.listEntries(), devices: [], sharedDevices: [] };
  const lines = readTable('users');
  const inputs = [writePart([...lines, '{"user_id":"u1'])];
  const { parts } = await runTableJob({ name: 'erase-rows', options: { erasure, isUserTable: false }, inputs }, run);
  expect(readParts(parts)).toEqual(lines.filter((line) => !/"u1"|"a,/.test(line)));
  expect(readParts(parts)).toHaveLength(18);
});
