import { rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { RECURRING_CHECKS } from '../../../../src/datasets/events/checks/recurring/names.ts';
import { readRecord, writeRecord } from '../../../../src/pipeline/runs/record.ts';
import { computeTables, generateLines, runGate } from './support.ts';

const HEADER = 'user_id,item_id,category_id,behavior,ts\n';
const getTime = (day, hour = 0) => Date.UTC(2024, 2, 1 + day, hour) / 1000;

/** A synthetic day on which each user views once, in turn at 0:00, 1:00 and so on, and the first `buyers` also buy. */
function generateDay(day, { users = 48, buyers = 12, hours = 24 } = {}) {
  const formatRow = (behavior, user) => `${user},1,1,${behavior},${getTime(day, hours - 1 - (user % hours))}`;
  return (
    HEADER +
    generateLines(users, (user) => formatRow('pv', user)) +
    generateLines(buyers, (user) => formatRow('buy', user))
  );
}

/** Days 0 to 14, one file each. */
function generateHistory(getOptions = () => ({})) {
  return Object.fromEntries(Array.from({ length: 15 }, (_, day) => [`${day}.csv`, generateDay(day, getOptions(day))]));
}

/** The details of the failed recurring checks, by name. */
async function listFailures(run) {
  const results = await runGate(run);
  const failed = RECURRING_CHECKS.filter((name) => !['passed', 'skipped'].includes(results[name].status));
  return Object.fromEntries(failed.map((name) => [name, results[name].detail]));
}

async function runNextNight(files, { history = generateHistory(), settings = {}, startedAt = getTime(17, 3) } = {}) {
  const previous = await computeTables(history, settings, { startedAt: getTime(15, 3) });
  return computeTables(files, settings, { previous, startedAt });
}

const removeHistory = (dayCount) => Object.fromEntries(Array.from({ length: dayCount }, (_, day) => [`${day}.csv`]));
const truncate = (byteCount) => generateDay(15).slice(0, -byteCount);
const QUIET = { history: generateHistory(() => ({ users: 4, buyers: 1 })) };

test.for([
  ['input_holds_up', 'most files were rotated away', removeHistory(8), /lost 480 of 900 events.*0\.csv/],
  [
    'input_holds_up',
    'a log was replaced by one as large',
    { 'a.csv': generateDay(15) },
    /lost 60 of 60/,
    { history: { 'a.csv': generateDay(14) } },
  ],
  [
    'new_days_have_purchases',
    'the last day has none',
    { '15.csv': generateDay(15, { buyers: 0 }) },
    /2024-03-16 \(usually 12 buyers\)/,
  ],
  [
    'new_days_have_events',
    'the last day has a quarter',
    { '15.csv': generateDay(15, { users: 12, buyers: 3 }) },
    /2024-03-16 \(15, usually 60\)/,
  ],
  [
    'new_days_have_events',
    'the day that was unfinished stayed small',
    { '15.csv': generateDay(15) },
    /on 2024-03-15 \(3, /,
    { history: { ...generateHistory(), '14.csv': generateDay(14, { users: 2, buyers: 1, hours: 2 }) } },
  ],
  ['new_files_complete', 'a file has only a header', { '15.csv': HEADER }, /15\.csv has no data rows/],
  ['new_files_complete', 'a file is empty', { '15.csv': '' }, /15\.csv has no data rows/],
  ['new_files_complete', 'a file ends inside a row', { '15.csv': truncate(14) }, /15\.csv ends inside a row/],
  [
    'new_files_complete',
    'a compressed file does',
    { '15.csv.gz': gzipSync(truncate(4)) },
    /15\.csv\.gz ends inside a row/,
  ],
  ['new_files_complete', 'only this file has no final line end', { '15.csv': truncate(1) }, /no final line end/],
  [
    'events_recent',
    'the newest event is too old',
    {},
    /2024-03-15T23:00:00Z, is 2d 4h old/,
    { settings: { nightly: { maxAgeHours: 30 } } },
  ],
])('%s fails if %s', async ([check, , files, detail, options]) => {
  expect(await listFailures(await runNextNight(files, options))).toEqual({ [check]: expect.stringMatching(detail) });
});

test('a missing day has neither events nor purchases', async () => {
  const failures = await listFailures(await runNextNight({ '16.csv': generateDay(16) }));
  expect(Object.keys(failures)).toEqual(['new_days_have_events', 'new_days_have_purchases']);
});

test.for([
  ['a usual day', { '15.csv': generateDay(15) }, { settings: { nightly: { maxAgeHours: 30 } } }],
  ['the removal of a few old files', removeHistory(7)],
  ['a last day that ends early', { '15.csv': generateDay(15, { users: 2, buyers: 0, hours: 2 }) }],
  [
    'the day on which the run starts',
    { '15.csv': generateDay(15, { users: 2, buyers: 0 }) },
    { startedAt: getTime(15, 23) },
  ],
  ['an empty day of a quiet shop', { '15.csv': HEADER, '16.csv': generateDay(16, { users: 1, buyers: 0 }) }, QUIET],
  [
    'a weekday that is always quiet',
    { '15.csv': generateDay(15, { users: 2, buyers: 0 }) },
    { history: generateHistory((day) => (day % 7 === 1 ? { users: 2, buyers: 0 } : {})) },
  ],
  [
    'a small day that is published already',
    { '15.csv': generateDay(15) },
    { history: generateHistory((day) => (day === 14 ? { users: 2, buyers: 0 } : {})) },
  ],
  [
    'files that never have a final line end, beside an unreadable row',
    { '15.csv': `${HEADER}cut\n${truncate(1).slice(HEADER.length)}` },
    { history: { '14.csv': generateDay(14).trimEnd() } },
  ],
])('the gate allows %s', async ([, files, options]) => {
  expect(await listFailures(await runNextNight(files, options))).toEqual({});
});

test('a first run, and a run of other inputs, are not compared', async () => {
  const files = { ...generateHistory(), '15.csv': generateDay(15, { users: 1, buyers: 0 }), '16.csv': HEADER };
  const run = await computeTables(files, { nightly: { maxAgeHours: 1 } });
  expect(await listFailures(run)).toEqual({});
  const other = await computeTables({ 'a.csv': generateDay(0) });
  expect(await listFailures({ ...run, previous: other.directory })).toEqual({});
});

test('a run of version 0.1, which has no inputs.json, serves as the previous run', async () => {
  const previous = await computeTables(generateHistory());
  rmSync(join(previous.directory, 'inputs.json'));
  expect(await listFailures(await computeTables({}, {}, { previous }))).toEqual({});
  expect(await listFailures(await computeTables(removeHistory(8), {}, { previous }))).toHaveProperty('input_holds_up');
});

test('rollback_holds fails until the input or the settings that were rolled back change', async () => {
  const previous = await computeTables({ '0.csv': generateDay(0) });
  const withdrawn = await computeTables({ '1.csv': generateDay(1) }, {}, { previous });
  await writeRecord(withdrawn.directory, { ...readRecord(withdrawn.directory), rolledBack: '2024-03-03T00:00:00Z' });
  const getFailure = async (files, settings) =>
    (await listFailures(await computeTables(files, settings, { previous }))).rollback_holds;

  expect(await getFailure({})).toMatch(/was rolled back.*1\.csv added/);
  expect(await getFailure({}, { timezone: 'Asia/Tokyo' })).toBeUndefined();
  expect(await getFailure({ '2.csv': generateDay(2) })).toMatch('1.csv added');
  utimesSync(join(previous.input, '1.csv'), 1, 1);
  expect(await getFailure({ '2.csv': undefined })).toMatch('1.csv added');
  expect(await getFailure({ '1.csv': generateDay(1, { users: 50 }) })).toBeUndefined();
  expect(await getFailure({ '1.csv': undefined })).toBeUndefined();
});
