// One run, stopped before its gate, serves the first three tests: each resumes it from a copy.
import { cpSync, existsSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { createDirectory } from '../../../support/cli.ts';
import { runMillraceOnCluster } from '../../../support/cluster.ts';
import { faultTest } from '../../../support/fault-test.ts';
import { hdfs, hdfsRoot, queryResourceManager } from '../../../support/yarn.ts';
import { createFiveColumnFiles, fiveColumnConfig } from './five-column-log.ts';
import {
  findWarehouseFile,
  queryViews,
  readDataLines,
  readFailedChecks,
  readNewestRun,
  replaceInFile,
  runMillraceWithFault,
} from './support.ts';
import { createTextFiles, createUnsupportedFiles } from './text-log.ts';
import { createWideFiles, wideConfig } from './wide-log.ts';

const HOST_ZONE = 'Pacific/Kiritimati';
const JVM_OPTIONS = `-Duser.timezone=${HOST_ZONE} -XX:TieredStopAtLevel=1 -XX:+UseSerialGC`;

const directory = createDirectory({
  ...createWideFiles(),
  ...createTextFiles(),
  ...createUnsupportedFiles(),
  ...createFiveColumnFiles(),
});
const [outputDirectory, stoppedCopy] = [join(directory, "it's out"), join(directory, 'stopped')];
const latest = join(outputDirectory, 'latest');

/** Writes the config file, and returns the arguments of a run over the directories `inputs`. */
function prepareRun(inputs, config, hiveSettings = {}) {
  const warehouse = {
    hive: { settings: { 'hive.tez.java.opts': `-Xmx800m ${JVM_OPTIONS}`, ...hiveSettings } },
    spark: { settings: { 'spark.executor.extraJavaOptions': JVM_OPTIONS } },
  };
  const configFile = join(directory, 'config.json');
  writeFileSync(configFile, JSON.stringify({ ...config, warehouse, hadoop: { folder: hdfsRoot } }));
  return ['run', ...inputs.map((input) => join(directory, input)), '--out', outputDirectory, '--config', configFile];
}

function runWideLog(...flags) {
  return runMillraceOnCluster([...prepareRun(['wide', 'text', 'unsupported'], wideConfig), ...flags], {
    env: { TZ: HOST_ZONE },
  });
}

function restoreStoppedRun() {
  rmSync(outputDirectory, { recursive: true });
  cpSync(stoppedCopy, outputDirectory, { recursive: true });
  return readNewestRun(outputDirectory).directory;
}

function readConversion() {
  return JSON.parse(
    readFileSync(join(readNewestRun(outputDirectory).directory, 'engines/hive/conversion.json'), 'utf8'),
  );
}

function listAgreementStatuses() {
  const { checks } = readNewestRun(outputDirectory);
  return checks.filter(({ domain }) => domain === 'agreement').map(({ status }) => status);
}

beforeAll(async () => {
  const { exitCode, stderr } = await runWideLog('--until', 'spark');
  expect(exitCode, stderr).toBe(0);
  cpSync(outputDirectory, stoppedCopy, { recursive: true });
});

test("a fault in the jobs' tables fails the gate", async () => {
  // The totals are unchanged, so only a verifier can detect it.
  const runDirectory = restoreStoppedRun();
  replaceInFile(join(runDirectory, 'categories.csv'), '\n9007199254740993,', '\n9007199254740992,');
  replaceInFile(join(runDirectory, 'products.csv'), '\n"a\r\nb",', '\n"a\nb",');
  expect((await runWideLog('--resume')).exitCode).toBe(1);
  expect(readFailedChecks(outputDirectory)).toEqual({
    hive_categories: 'categories, category_id 9007199254740992: typescript has one row, hive has no row',
    spark_products: 'products, item_id "a\\nb": typescript has one row, spark has no row',
  });
  expect(existsSync(latest)).toBe(false);
});

faultTest("a fault in Spark's input fails the gate", async () => {
  replaceInFile(join(restoreStoppedRun(), 'run.json'), /("name": "spark",\s+"status": )"finished"/, '$1"cancelled"');
  const path = await findWarehouseFile('/dwd_events/day=2006-10-31/');
  expect(await hdfs.rename(path, `${hdfsRoot}/moved`)).toBe(true);
  const { exitCode } = await runWideLog('--resume');
  await hdfs.rename(`${hdfsRoot}/moved`, path);

  expect(exitCode).toBe(1);
  const failed = readFailedChecks(outputDirectory);
  expect(failed.spark_daily).toBe('daily, day 2006-10-31: typescript has one row, spark has no row');
  expect(failed.spark_users).toMatch(/^users, user_id /);
  expect(Object.keys(failed).filter((name) => !name.startsWith('spark_'))).toEqual([]);
  expect(existsSync(latest)).toBe(false);
  await expect(queryViews(outputDirectory, ['ads.daily'])).rejects.toThrow('Table not found');
});

test('the engines agree on all tables of a log with every feature, and the views show it', async () => {
  restoreStoppedRun();
  const { exitCode, stderr } = await runWideLog('--resume');
  expect(exitCode, stderr).toBe(0);
  // Eighteen tables, `daily` twice, and the accounting.
  expect(listAgreementStatuses()).toEqual(Array(20).fill('passed'));
  const { id, rows, notes } = readNewestRun(outputDirectory);
  const converted = Object.keys({ ...createWideFiles(), ...createUnsupportedFiles() });
  expect(readConversion().converted.toSorted()).toEqual(
    converted.map((name) => join(basename(directory), name)).sort(),
  );
  expect(notes).toContainEqual(expect.stringMatching(/and 3 more converted.*no verifier/));
  const { apps } = await queryResourceManager(`apps?applicationTags=millrace-run-${id}&applicationTypes=TEZ,SPARK`);
  expect(new Set(apps.app.map(({ name }) => name))).toEqual(new Set([`millrace hive ${id}`, `millrace spark ${id}`]));
  expect(rows).toMatchObject({ malformed: 7, anonymous: 2, ignored: 1, unknown_behavior: 1, bad_time: 46 });
  expect(rows).toMatchObject({ read: 4978, outside_window: 1 });
  expect(rows.duplicate).toBeGreaterThan(100);

  const views = ['ads.daily', 'dwd.events', 'ods.events', 'ods.records'];
  const [daily, events, fiveColumnRows, records] = await queryViews(outputDirectory, views);
  expect(daily.map(String)).toEqual(readDataLines(latest, 'daily'));
  expect([events.length, fiveColumnRows.length, records.length]).toEqual([rows.kept, rows.read, rows.read]);
  expect(events.map(([userId]) => userId)).toEqual(expect.arrayContaining(['#1', 'a\tb', 'a\r\nb', 'say "hi"', 'a\\']));
});

faultTest(
  "on plain five-column files, a fault in Hive's SQL fails only its table, and nothing is published",
  async () => {
    const published = realpathSync(latest);
    const fault = ['hive/ads/daily.sql', 'buy > 0', 'buy > 1'];
    expect((await runMillraceWithFault(fault, prepareRun(['plain'], fiveColumnConfig))).exitCode).toBe(1);
    expect(readFailedChecks(outputDirectory)).toEqual({
      hive_daily: expect.stringMatching(/^daily, day [\d-]+, column buyers: typescript has \d+, hive has \d+$/),
    });
    expect(listAgreementStatuses().sort()).toEqual(['failed', ...Array(13).fill('passed')]);
    expect(readNewestRun(outputDirectory).notes).not.toContainEqual(expect.stringContaining('converted'));
    expect(realpathSync(latest)).toBe(published);
    expect((await queryViews(outputDirectory, ['ads.daily']))[0].map(String)).toEqual(
      readDataLines(published, 'daily'),
    );
  },
);

async function runHive(inputs, ...flags) {
  const { exitCode, stderr } = await runMillraceOnCluster([
    ...prepareRun(inputs, fiveColumnConfig),
    '--skip',
    'spark',
    ...flags,
  ]);
  expect(exitCode, stderr).toBe(0);
  expect(listAgreementStatuses()).toEqual([...Array(5).fill('passed'), 'skipped']);
}

test('Hive agrees on plain files', async () => {
  await runHive(['plain']);
  expect(readConversion()).toMatchObject({ converted: [], parsedCount: 3, reusedCount: 0 });
});

test('Hive parses only the new file, which has a header', async () => {
  await runHive(['plain', 'header']);
  const { rows } = readNewestRun(outputDirectory);
  expect(rows).toMatchObject({ read: 2070, malformed: 3, ignored: 1, unknown_behavior: 2, bad_time: 5 });
  expect(Math.min(rows.outside_window, rows.duplicate, rows.kept)).toBeGreaterThan(50);
  expect(readConversion()).toMatchObject({ converted: [], parsedCount: 1, reusedCount: 3 });
});

faultTest('an engine that cannot run gives exit status 3 and its own error', async () => {
  const args = prepareRun(['plain'], fiveColumnConfig, { 'tez.queue.name': 'nowhere' });
  const { exitCode, stderr } = await runMillraceOnCluster(args);
  expect(exitCode).toBe(3);
  expect(stderr).toMatch(/Hive could not run.*unknown queue: nowhere/s);
  const { directory: runDirectory, stages } = readNewestRun(outputDirectory);
  expect(stages.map(({ status }) => status)).toEqual(['finished', 'failed', 'cancelled', 'pending']);
  expect(readFileSync(join(runDirectory, 'logs/hive.log'), 'utf8')).toContain('nowhere');
});
