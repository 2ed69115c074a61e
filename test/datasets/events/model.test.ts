import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { writeShopExport } from '../../../src/events/synthetic/shop/export.ts';
import { createLocalRunner } from '../../../src/mapreduce/local/runner.ts';
import { createDirectory } from '../../support/cli.ts';
import { formatRows, generateFiveColumnRows } from '../../support/logs/five-columns.ts';
import { createConfig, FORMATS } from '../../support/logs/formats.ts';
import { generateRecords } from '../../support/logs/records.ts';
import { generateSettings } from '../../support/logs/settings.ts';
import { STARTED_AT, zoneTransitions } from '../../support/logs/values.ts';
import { classifyRecords } from '../../support/model/events.ts';
import { classifyRows, computeExpectedTables } from '../../support/model/five-columns.ts';
import { readShopRecords, SHOP_SETTINGS } from '../../support/model/shop.ts';
import { computeTables } from '../../support/model/tables.ts';
import { compute } from './compute.ts';

/** At this size, even the smallest log is sorted and linked on disk. */
const MIN_MEMORY = 1 << 14;
const inProcess = fc.constant(undefined);
const onThreads = fc.integer({ min: 1, max: 3 });

/** Generates the runner's options, and where the rows are divided between a plain and a gzip file. */
function generateExecution(threads) {
  return fc.record({
    firstFileRows: fc.integer({ min: 20, max: 120 }),
    partitionCount: fc.constantFrom(undefined, undefined, 2, 5),
    runner: fc.record({
      threads,
      splitBytes: fc.integer({ min: 64, max: 20_000 }),
      memory: fc.constantFrom(MIN_MEMORY, 1 << 17, 1 << 30),
    }),
  });
}

function generateFiveColumnCase(threads) {
  return zoneTransitions.chain((transition) =>
    fc.record({
      rows: generateFiveColumnRows(transition.instant),
      settings: generateSettings(transition).map(({ timezone, from, to, deduplicate }) => ({
        timezone,
        from,
        to,
        deduplicate,
      })),
      lineEnd: fc.constantFrom('\n', '\r\n', '\r'),
      execution: generateExecution(threads),
    }),
  );
}

function generateExportCase(formats, threads) {
  return fc.tuple(zoneTransitions, formats).chain(([transition, format]) =>
    generateSettings(transition).chain((settings) =>
      fc.record({
        format: fc.constant(format),
        settings: fc.constant(settings),
        records: generateRecords(transition, settings, format === 'nested'),
        execution: generateExecution(threads),
      }),
    ),
  );
}

/** Shrinking is off, because it would run the job thousands of times. */
function assertProperty(cases, assertCase, options) {
  return fc.assert(fc.property(cases, assertCase), { ...options, endOnFailure: true, unbiased: true });
}

function computeInTwoFiles(rows, formatFile, config, { firstFileRows, partitionCount, runner }) {
  const files = {
    'a.log': formatFile(rows.slice(0, firstFileRows)).replace(/\r?\n?$/, ''),
    'b.log.gz': gzipSync(formatFile(rows.slice(firstFileRows))),
  };
  return compute(files, { config, partitionCount, runner: createLocalRunner(runner) });
}

async function assertFiveColumnCase({ rows, settings, lineEnd, execution }) {
  const formatFile = (part) => formatRows([['user_id,item_id,category_id,behavior,ts'], ...part], lineEnd);
  const actual = await computeInTwoFiles(rows, formatFile, { ...settings, source: 'generic' }, execution);
  const expected = classifyRows(rows, { ...settings, startedAt: STARTED_AT });
  expect(actual.rows).toEqual(expected.rows);
  expect(actual.tables).toEqual(computeExpectedTables(expected.events));
}

async function assertExportCase({ format, settings, records, execution }) {
  const formatFile = (part) => FORMATS[format](part, settings);
  assertEqualsModel(
    await computeInTwoFiles(records, formatFile, createConfig(settings, format), execution),
    records,
    settings,
  );
}

function assertEqualsModel(actual, records, settings) {
  const expected = classifyRecords(records, settings);
  expect(actual.rows).toEqual(expected.rows);
  expect(actual.tables).toEqual(computeTables(expected, settings));
}

test('five-column logs give the tables of the model, for any zone, window and split size', async () => {
  await assertProperty(generateFiveColumnCase(inProcess), assertFiveColumnCase, { seed: 1, numRuns: 15 });
});

test.each([
  ['CSV', ['csv', 'csv', 'quotedCsv']],
  ['JSON lines', ['nested', 'nested', 'jsonLines']],
])('exports in %s give the tables of the model, for any fields and settings', async (name, formats) => {
  const cases = generateExportCase(fc.constantFrom(...formats), inProcess);
  await assertProperty(cases, assertExportCase, { seed: name.length, numRuns: 20 });
});

test('the tables do not depend on the number of threads', async () => {
  const formats = fc.constantFrom(...Object.keys(FORMATS));
  await assertProperty(generateFiveColumnCase(onThreads), assertFiveColumnCase, { seed: 2, numRuns: 2 });
  await assertProperty(generateExportCase(formats, onThreads), assertExportCase, { seed: 2, numRuns: 2 });
});

test('a synthetic shop export that exceeds the memory gives all eighteen tables of the model', async () => {
  const { inputDirectory, config } = await writeShopExport(join(createDirectory(), 'shop'), { rows: 10_000, days: 70 });
  const files = Object.fromEntries(
    readdirSync(inputDirectory).map((name) => [name, readFileSync(join(inputDirectory, name))]),
  );
  const startedAt = Date.UTC(2026, 5, 1) / 1000;
  const runner = createLocalRunner({ memory: 1 << 19 });
  const actual = await compute(files, { config, startedAt, runner, partitionCount: 3 });
  expect(Object.keys(actual.tables)).toHaveLength(18);
  assertEqualsModel(actual, readShopRecords(inputDirectory), { ...SHOP_SETTINGS, startedAt });
});
