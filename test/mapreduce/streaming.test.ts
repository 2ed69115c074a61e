import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findFailure } from '../../src/mapreduce/task/failure.ts';
import { InputError } from '../../src/support/errors.ts';
import { createDirectory } from '../support/cli.ts';
import { buildFixture, compareBytewise, computeProbeOutput, runShell } from './support.ts';

const [probe, sortedProbe] = await Promise.all([buildFixture('probe.ts'), buildFixture('sorted-probe.ts')]);
const PIPE = 'node mapper.mjs --padding 3 | LC_ALL=C sort | node reducer.mjs';
const manyLines = Array.from(
  { length: 60_000 },
  (_, i) => `${(i * 7919) % 10_007}é${['\n', '\r\n', '\r'][i % 3]}`,
).join('');
const getMainLines = (stdout) => stdout.split('\n').filter((line) => !line.startsWith('\x1f'));

test('a pipe gives every line, with counters on standard error and named outputs behind a prefix', async () => {
  const { stdout, stderr, exitCode } = await runShell(probe, PIPE, { input: `${manyLines}print` });
  expect(getMainLines(stdout).sort(compareBytewise)).toEqual(
    computeProbeOutput('-', `${manyLines}print`).sort(compareBytewise),
  );
  expect(stdout).toContain('\x1fcounts\tpr\t1');
  expect(stderr).toBe('noise\tfrom the job\nreporter:counter:probe,lines all,60001');
  expect(exitCode).toBe(0);
});

test('non-blocking descriptors, a late writer and a slow reader lose nothing', async () => {
  const unblock = `perl -MFcntl -e 'fcntl($_, F_SETFL, O_NONBLOCK) for *STDIN, *STDOUT; exec @ARGV'`;
  const script = `(sleep 0.2; cat) | ${unblock} node mapper.mjs | (sleep 0.5; wc -l)`;
  expect(await runShell(probe, script, { input: manyLines })).toMatchObject({ stdout: '60000', exitCode: 0 });
});

test('a reader that closes early is not an error', async () => {
  const input = join(createDirectory({ manyLines }), 'manyLines');
  expect(await runShell(probe, `node mapper.mjs '${input}' | head -1`)).toMatchObject({ stderr: '', exitCode: 0 });
});

test('a full disk is reported', async () => {
  const { stderr, exitCode } = await runShell(probe, 'node mapper.mjs > /dev/full', { input: 'a\n' });
  expect([exitCode, stderr]).toEqual([3, expect.stringMatching(/^The disk is full/)]);
});

test('a reducer rejects keys or sorted values that are out of order', async () => {
  for (const input of ['b\t1\na\t1\n', 'a\t2\na\t1\n']) {
    const { stderr, exitCode } = await runShell(sortedProbe, 'node reducer.mjs', { input });
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining('LC_ALL=C sort')]);
  }
});

test('a mapper shipped alone names the TypeScript line and the input of an error', async () => {
  const alone = join(createDirectory({ 'my jobs/.keep': '' }), 'my jobs');
  copyFileSync(join(probe, 'mapper.mjs'), join(alone, 'mapper.mjs'));
  const env = { mapreduce_map_input_file: 'hdfs://cluster/day.csv', mapreduce_map_input_start: '128' };
  const { stderr, exitCode } = await runShell(alone, './mapper.mjs', { input: 'throw\n', env });
  expect(stderr).toMatch(/probe\.ts:15:\d+.*\n {2}while reading hdfs:\/\/cluster\/day\.csv, from byte 128$/);
  expect(exitCode).toBe(3);
});

test('a job may use all module syntax', async () => {
  const { stdout } = await runShell(await buildFixture('module-syntax.ts'), 'node mapper.mjs', { input: 'a\n' });
  expect(stdout).toBe('awaited,mapper.mjs,1,required,imported');
});

const encodeFrame = (key, value) =>
  Buffer.concat(
    [key, value].flatMap((part) => [Buffer.from(new Uint32Array([part.length]).buffer).reverse(), Buffer.from(part)]),
  );

function runSupervised(role, input) {
  const file = join(createDirectory(), 'task.json');
  const framed = { input: true, shuffle: true, output: true };
  writeFileSync(file, JSON.stringify({ step: 0, params: { padding: '2' }, files: { 7: 'mine.csv' }, framed }));
  return runShell(probe, `node ${role}.mjs --task '${file}'`, { input, stripFinalNewline: false });
}

test('frames carry blocks with their offsets, raw values and outputs', async () => {
  const mapped = await runSupervised('mapper', encodeFrame('100\t7', 'abc\r\n'));
  expect(mapped.stdout).toBe(encodeFrame('ab', 'abc\tmine.csv\t100\n\n').toString());
  const reduced = await runSupervised('reducer', Buffer.concat([encodeFrame('k', 'x\ry'), encodeFrame('k', 'z')]));
  expect(reduced.stdout).toBe(
    Buffer.concat([encodeFrame('main', 'x\ry\nz\n'), encodeFrame('counts', 'k\t2\n')]).toString(),
  );
});

test('a runner finds the failure in the log', async () => {
  expect(findFailure((await runSupervised('mapper', encodeFrame('0\t7', 'refuse'))).stderr)).toEqual(
    new InputError('asked to refuse'),
  );
  expect(
    findFailure((await runSupervised('reducer', encodeFrame('k', 'value').subarray(0, 11))).stderr)?.message,
  ).toContain('inside a record');
});

test("a chain's task on YARN gets a split file's header from its task file", async () => {
  const file = join(createDirectory(), 'task.json');
  const framed = { input: true, shuffle: true, output: true };
  writeFileSync(file, JSON.stringify({ step: 0, fileHeaders: { 'in.csv': 'note,id' }, framed }));
  const input = encodeFrame('500\tin.csv', 'late,7\n');
  const { stdout } = await runShell(await buildFixture('csv-notes.ts'), `node mapper.mjs --task '${file}'`, {
    input,
    stripFinalNewline: false,
  });
  expect(stdout).toBe(encodeFrame('main', '{"id":7,"note":"late"}\n').toString());
});
