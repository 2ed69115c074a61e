import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync, zstdCompressSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { InputError, RunError } from '../../../src/support/errors.ts';
import { createDirectory } from '../../support/cli.ts';
import { existingClusterEnv } from '../../support/cluster.ts';
import { faultTest } from '../../support/fault-test.ts';
import {
  createContainerDirectory,
  hdfs,
  hdfsRoot,
  listHdfsNames,
  listTaggedApplications,
  openTestHadoop,
  queryResourceManager,
} from '../../support/yarn.ts';
import { buildBundle, buildFixture, compareBytewise, computeProbeOutput, readLines } from '../support.ts';

const buildYarnFixture = (name) => buildBundle(join(import.meta.dirname, 'fixtures', name));
const [probe, flaky, killMaster, twoSteps] = await Promise.all([
  buildFixture('probe.ts'),
  buildYarnFixture('flaky.ts'),
  buildYarnFixture('kill-master.ts'),
  buildYarnFixture('two-steps.ts'),
]);
const SPLIT = 'mapreduce.input.fileinputformat.split.maxsize';

/** Runs a job on some files. Gives its result or its error, and its applications. */
async function runProbe(files, { properties, env, ...job } = {}) {
  const tag = crypto.randomUUID();
  const [data, directory] = [createDirectory(files), createDirectory()];
  const inputs = Object.keys(files).map((name) => join(data, name));
  const hadoop = await openTestHadoop(
    { queue: 'default', properties: { ...properties, 'mapreduce.job.tags': tag } },
    env,
  );
  const outcome = await hadoop.runner({ bundle: probe, inputs, directory, ...job }).catch((error) => ({ error }));
  await hadoop.close();
  expect([...(await listHdfsNames(`${hdfsRoot}/tmp`)), ...(await listHdfsNames(`${hdfsRoot}/leases`))]).toEqual([]);
  if (outcome.error) expect(readdirSync(directory)).toEqual([]);
  return { ...outcome, applications: await listTaggedApplications(tag) };
}

test('splits that cut lines, line ends and characters give each line once, with its file and offset', async () => {
  const texts = { 'a b,[1].txt': '\ufeffé😀\r\n\r\nprint\rxy\tz\n\n日本', twin: '1\n', 'twin again': '1\n', empty: '' };
  const packed = 'packed\r\nlines';
  const progress = [];
  const { outputs, counters, applications, error } = await runProbe(
    { ...texts, packed: gzipSync(packed), zstd: zstdCompressSync(packed) },
    { properties: { [SPLIT]: 5 }, params: { padding: '70000' }, onProgress: (now) => progress.push(now) },
  );
  expect(error).toBeUndefined();
  const expected = Object.entries({ ...texts, packed, zstd: packed }).flatMap(([name, text]) =>
    computeProbeOutput(name, text),
  );
  expect(readLines(outputs.main).sort(compareBytewise)).toEqual(expected.sort(compareBytewise));
  expect(counters).toEqual({ probe: { 'lines all': expected.length } });
  expect(applications).toMatchObject([{ name: 'millrace probe', finalStatus: 'SUCCEEDED' }]);
  expect(progress[0].phase).toBe('upload');
  expect(progress.at(-1)).toMatchObject({ done: 1, note: expect.stringContaining(applications[0].id) });
});

test('a task that fails once is repeated and counted once, and an empty partition is handled', async () => {
  const text = 'aa3\naa1\naa2\n';
  const properties = { [SPLIT]: 6, 'mapreduce.job.reduces': 2 };
  const { outputs, counters, error } = await runProbe(
    { f: text },
    { bundle: flaky, properties, params: { markers: createContainerDirectory() } },
  );
  expect(error).toBeUndefined();
  expect(readLines(outputs.main)).toEqual(computeProbeOutput('f', text).sort());
  expect(counters).toEqual({ probe: { 'lines all': 3 } });
});

faultTest('a failure in uber mode, which has no second attempt, moves the job to containers', async () => {
  const { outputs, applications } = await runProbe(
    { f: 'a\n' },
    { bundle: flaky, params: { markers: createContainerDirectory() } },
  );
  expect(applications.map(({ finalStatus }) => finalStatus)).toEqual(['FAILED', 'SUCCEEDED']);
  expect(readLines(outputs.main)).toEqual(['a\tf\t0']);
});

faultTest('a killed application master, which YARN does not restart, moves the job to containers', async () => {
  const { outputs, applications, error } = await runProbe({ f: 'a\n' }, { bundle: killMaster });
  expect(error).toBeUndefined();
  expect(readLines(outputs.main)).toEqual(['a\tf\t0']);
  const { appAttempts } = await queryResourceManager(`apps/${applications[0].id}/appattempts`);
  expect([applications.length, appAttempts.appAttempt.length]).toEqual([2, 1]);
});

test("a failure gives the task's own error, its TypeScript line and its input", async () => {
  const { error } = await runProbe({ 'the log': 'fine\nthrow\n' }, { properties: { 'mapreduce.map.maxattempts': 1 } });
  expect(error).toBeInstanceOf(RunError);
  expect(error.message).toMatch(/RangeError: asked to throw\n.*probe\.ts:\d+.*while reading .*\/the log.*yarn logs/s);
  expect(error.message).not.toContain('subprocess failed');
});

test('bad input is an InputError, and is not retried', async () => {
  const { error, applications } = await runProbe(
    { f: `ok\n${'x'.repeat(1001)}\n` },
    { properties: { 'mapreduce.job.ubertask.enable': false } },
  );
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(/f has a line longer than the limit of 1000 bytes, at byte 3/);
  expect(applications).toHaveLength(1);
});

test('an existing cluster runs two steps over many small HDFS files, on a Node that was shipped to it', async () => {
  const names = Array.from({ length: 40 }, (_, day) => `${hdfsRoot}/in/day ${day}, é/part.json`);
  await Promise.all([...names, `${hdfsRoot}/in/_SUCCESS`].map((name) => hdfs.write(name, '{\n}')));
  const note = 'spaces, "quotes", $HOME and\n日本';
  const { outputs, counters, applications, error } = await runProbe(
    {},
    {
      env: existingClusterEnv,
      bundle: twoSteps,
      inputs: [`hdfs://${hdfsRoot}/in/*`],
      params: { note },
      sideFiles: { 'a side, file': join(createDirectory({ side: 'beside' }), 'side') },
    },
  );
  expect(error).toBeUndefined();
  const [{ node, library, ...given }] = readLines(outputs.main).map((line) => JSON.parse(line));
  expect(given).toEqual({ total: 120, side: 'beside', note });
  expect(node).toContain('filecache');
  expect(library).toMatch(/container_\w+\/libatomic\.so\.1$/);
  expect(readLines(outputs.files)).toEqual(names.map((name) => `hdfs://${name}`).sort(compareBytewise));
  expect([outputs.unused, counters]).toEqual([[], { tasks: { mappers: 1 } }]);
  expect(applications.map(({ name }) => name)).toEqual([1, 2].map((step) => `millrace two_steps (step ${step} of 2)`));
});

test('a missing input or queue is reported before anything runs', async () => {
  const missing = await runProbe({}, { inputs: ['hdfs:///absent/*.csv'] });
  expect(missing.error).toEqual(new InputError('hdfs:///absent/*.csv matches no file.'));
  const unknown = await runProbe({ f: 'a\n' }, { properties: { 'mapreduce.job.queuename': 'nightly' } });
  expect(unknown.error.message).toContain('unknown queue: nightly');
});

test('a local CSV file is split speculatively, and each mapper gets its header', async () => {
  const rows = Array.from({ length: 20 }, (_, id) => ({ id, note: `é, ${id}` }));
  const text = `note,unused,id\n${rows.map(({ id, note }) => `"${note}",,${id}\n`).join('')}`;
  const bundle = await buildFixture('csv-notes.ts');
  const { outputs, counters, error } = await runProbe({ 'in.csv': text }, { bundle, properties: { [SPLIT]: 150 } });
  expect(error).toBeUndefined();
  expect(readLines(outputs.main).sort()).toEqual(rows.map((row) => JSON.stringify(row)).sort());
  expect(counters.blocks.split).toBeGreaterThan(1);
});
