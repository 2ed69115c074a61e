// Hive's own parsing of the input, and its cache, over several runs of one output directory.
import { readFileSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { getSchemaSuffix } from '../../../../src/engines/hadoop/schema-suffix.ts';
import { createDirectory } from '../../../support/cli.ts';
import { runMillraceOnCluster } from '../../../support/cluster.ts';
import { hdfs, hdfsRoot } from '../../../support/yarn.ts';
import { readFailedChecks, readNewestRun, replaceInFile, runMillraceWithFault } from './support.ts';

const createDay = (day) =>
  `user_id,event,timestamp\n${['view', 'cart', 'purchase'].map((name, user) => `u${user},${name},2024-03-0${day}T23:30:00+02:00\n`).join('')}`;
const directory = createDirectory({
  ...Object.fromEntries([1, 2, 3].map((day) => [`events/${day}.csv`, createDay(day)])),
  'config.json': JSON.stringify({ keep: 1, skip: ['spark'], hadoop: { folder: hdfsRoot } }),
});
const outputDirectory = join(directory, 'out');
const args = ['run', join(directory, 'events'), '--out', outputDirectory, '--config', join(directory, 'config.json')];

async function countParsedFiles(...flags) {
  const { exitCode, stderr } = await runMillraceOnCluster([...args, ...flags]);
  expect(exitCode, stderr).toBe(0);
  const file = join(outputDirectory, 'latest/engines/hive/conversion.json');
  const { parsedCount, reusedCount } = JSON.parse(readFileSync(file, 'utf8'));
  const cached = await hdfs.list(`${hdfsRoot}/results${getSchemaSuffix(outputDirectory)}/warehouse/parsed`);
  return { parsedCount, reusedCount, cachedCount: cached.length };
}

test('a changed file is parsed again, a removed one leaves the cache, and --full parses all', async () => {
  expect(await countParsedFiles()).toEqual({ parsedCount: 3, reusedCount: 0, cachedCount: 3 });

  const editedFile = join(directory, 'events/2.csv');
  const { atime, mtime } = statSync(editedFile);
  replaceInFile(editedFile, 'cart', 'view');
  utimesSync(editedFile, atime, mtime);
  rmSync(join(directory, 'events/1.csv'));
  expect(await countParsedFiles('--accept', 'input_holds_up')).toEqual({
    parsedCount: 1,
    reusedCount: 1,
    cachedCount: 2,
  });

  expect(await countParsedFiles('--full')).toEqual({ parsedCount: 2, reusedCount: 0, cachedCount: 2 });
});

test("a fault in the jobs' reading of times fails the gate", async () => {
  const fault = [
    ['dist/jobs/behavior_tables/mapper.mjs', 'dist/jobs/normalize_events/mapper.mjs'],
    /\? seconds : -seconds/,
    '? -seconds : seconds',
  ];
  expect((await runMillraceWithFault(fault, [...args, '--full'])).exitCode).toBe(1);
  expect(Object.keys(readFailedChecks(outputDirectory))).toContain('hive_hourly');
  expect(readNewestRun(outputDirectory).verdict).toBe('failed');
});
