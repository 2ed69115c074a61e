import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ownClusterEnv } from '../../../support/cluster.ts';
import { faultTest } from '../../../support/fault-test.ts';
import { readRunRecord } from '../../../support/shop.ts';
import { hdfs, hdfsRoot } from '../../../support/yarn.ts';
import { findStoredIds } from './cluster-support.ts';
import { BASE_CONFIG, createProject, formatLog, PERSON, PERSON_ROW_COUNT } from './support.ts';

/** A project whose `findStoredIds` lists the files with an erased id: those in HDFS, then the local ones. */
function createClusterProject(name) {
  const root = `${hdfsRoot}/${name}`;
  const files = { 'millrace.yaml': `${BASE_CONFIG}hadoop: { folder: ${root} }`, 'logs/1.csv': formatLog() };
  const project = createProject(files, ownClusterEnv);
  return { ...project, findStoredIds: () => findStoredIds(root, project.outputDirectory) };
}

test('a person is erased from HDFS and the lake', async () => {
  const { runCommand, findStoredIds } = createClusterProject('lake');
  await runCommand('run', '--skip', 'hive');
  expect(await findStoredIds()).toEqual(
    expect.arrayContaining([
      expect.stringMatching(/^lake:lake:1-csv/),
      expect.stringMatching(/^lake:results.*parquet$/),
    ]),
  );
  await runCommand('erase', PERSON);
  expect(await findStoredIds()).toEqual([]);
  const { stdout } = await runCommand('sql', "select user_id from customers where user_id < 'user' order by 1");
  expect(stdout).toBe('user_id\ncolleague');
});

faultTest("a person's anonymous ids are found in input that stays in HDFS", async () => {
  const { runCommand, findStoredIds } = createClusterProject('remote');
  await hdfs.write(`${hdfsRoot}/input/1.csv`, formatLog());
  await runCommand('run', `hdfs://${hdfsRoot}/input`, '--skip', 'hive');
  expect((await runCommand('erase', PERSON)).stderr).toContain('1 user id and 2 anonymous ids');
  expect(await findStoredIds()).toEqual([]);
});

faultTest('Hive loses an erased person, and the verifiers agree on later runs without them', async () => {
  const { cwd, outputDirectory, runCommand, findStoredIds } = createClusterProject('hive');
  await runCommand('run', '--skip', 'spark');
  expect(await findStoredIds()).toContainEqual(expect.stringMatching(/^hive:results.*warehouse/));
  await runCommand('erase', PERSON);
  expect(await findStoredIds()).toEqual([]);

  writeFileSync(join(cwd, 'logs/2.csv'), formatLog({ day: 2 }));
  await runCommand('run');
  const { skipped, reasons } = readRunRecord(outputDirectory, 'latest');
  expect([skipped, reasons.erased]).toEqual([[], 2 * PERSON_ROW_COUNT]);
  expect(await findStoredIds()).toEqual([]);
  await runCommand('runs', 'rollback');
  expect(await findStoredIds()).toEqual([]);
});
