import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { getPackagePath } from '../../../src/support/package-root.ts';
import { runShell } from '../../mapreduce/support.ts';
import { createDirectory, runMillrace } from '../../support/cli.ts';

const WORD_COUNT = getPackagePath('examples/word-count.ts');
const SHOUT = `import { fromText, job, toText } from 'millrace';
import shout from 'shout';
console.log('loading');
export default job('shout').read(fromText()).map((line, { count }) => {
  process.stdout.write('noise\\n');
  count('lines');
  if (line === 'bad') throw new Error('no good');
  return shout(line);
}).write(toText());`;
const createProject = (files = {}) =>
  createDirectory({
    'shout.ts': SHOUT,
    'node_modules/shout/index.js': "module.exports = (text) => text + require('node:path').sep;",
    ...files,
  });
const readText = (...path) => readFileSync(join(...path), 'utf8');

test('a job with a CommonJS dependency logs to standard error, and reports its counters', async () => {
  const { stdout, stderr } = await runMillrace(['job', 'run', 'shout.ts', '--input', '-', '007'], {
    cwd: createProject({ '007': 'b' }),
    input: 'a',
  });
  expect(stdout).toBe('a/\nb/');
  expect(stderr).toBe('loading\nnoise\nnoise\nshout: lines 2');
});

test('a rerun replaces its output directory, and a failed one names its cause and leaves that alone', async () => {
  const cwd = createProject({ 'in/1.txt': 'a', 'in/2.gz': gzipSync('b'), 'next.txt': 'c', 'bad.txt': 'é\r\nbad' });
  const run = (input) => runMillrace(['job', 'run', 'shout.ts', '--input', input, '--output', 'out'], { cwd });
  await run('in');
  expect(readText(cwd, 'out/part-00000')).toBe('a/\nb/\n');
  await run('next.txt');
  const { stderr, exitCode } = await run('bad.txt');
  expect(stderr).toMatch(
    /failed: Error: no good\n {2}at shout\.ts:7:\d+\n {2}while reading bad\.txt at byte 4: "bad"$/,
  );
  expect(exitCode).toBe(3);
  expect(readText(cwd, 'out/part-00000')).toBe('c/\n');
  expect(readdirSync(cwd).filter((name) => name.startsWith('.'))).toEqual([]);
});

test.each([
  [['run', WORD_COUNT, '-i', 'in.txt', '-o', 'in.txt'], 'would replace'],
  [['run', WORD_COUNT, '-i', 'in.txt', '-o', 'mine'], 'neither a file nor the output of an earlier job'],
  [['run', WORD_COUNT, '-i', 'in.txt', '--side-file', 'gone.txt'], 'side file gone.txt is missing'],
  [['run', WORD_COUNT, '-i', 'in.txt', '-o', 'outs'], 'neither a file nor the output of an earlier job'],
  [['run', 'gone.ts', '-i', 'in.txt'], 'The built-in jobs are'],
  [['run', 'broken.ts', '-i', 'in.txt'], 'broken.ts:1:'],
  [['run', 'empty.ts', '-i', 'in.txt'], 'has no default export'],
  [['run', 'echo.ts', '-i', 'in.txt', '-o', 'echo.ts'], 'would replace echo.ts'],
  [['run', 'echo.ts', '-i', 'in.txt', '-o', 'name.ts'], 'would replace name.ts'],
  [['run', getPackagePath('examples/join.ts'), '-i', 'in.txt'], 'side customers* matches no input file'],
  [['new', 'broken'], 'broken.ts exists already'],
])('job %j is rejected', async (args, message) => {
  const cwd = createDirectory({
    'in.txt': 'text',
    'mine/notes': '',
    'outs/one/_SUCCESS': '',
    'outs/one/part-00000': '',
    'broken.ts': 'export default {)',
    'empty.ts': 'export {}',
    'name.ts': "export default 'echo'",
    'echo.ts':
      "import { fromText, job, toText } from 'millrace'; import name from './name.ts'; export default job(name).read(fromText()).write(toText());",
  });
  expect(await runMillrace(['job', ...args], { cwd })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(message),
  });
  expect(readText(cwd, 'in.txt')).toBe('text');
});

test('a built-in job gives what it gives in a pipe, from a split file with a header', async () => {
  const rows = Array.from({ length: 9000 }, (_, i) => `${i % 3 ? 'view' : 'buy'},${1511539200 + i * 200},${i},1,2\n`);
  const cwd = createDirectory({ 'log.csv': `behavior,ts,user_id,item_id,category_id\n${rows.join('')}` });
  await runMillrace(['job', 'run', 'daily_metrics', '-i', 'log.csv', '-o', 'daily.tsv', '--threads', '2'], { cwd });
  const piped = await runShell(
    getPackagePath('dist/jobs/daily_metrics'),
    `node mapper.mjs < '${cwd}/log.csv' | LC_ALL=C sort | node reducer.mjs`,
  );
  expect(piped.stdout).toContain('2017-12-15\tpv\t');
  expect(readText(cwd, 'daily.tsv').trimEnd()).toBe(piped.stdout);
});

test('a standalone executable needs no Node, and still names its lines', async () => {
  const cwd = createProject();
  await runMillrace(['job', 'build', 'shout.ts', '--standalone', '-o', 'bin/shout'], { cwd });
  const run = (input) => runShell(cwd, 'env -i bin/shout mapper', { input });
  expect((await run('a')).stdout).toBe('a/');
  expect((await run('bad')).stderr).toMatch(/no good\n.*\(shout\.ts:7:\d+\)/);
});

test('a listed job that fails keeps its run from being published, and a resumed run uses the corrected file', async () => {
  const source = (body) =>
    `import { fromEvents, job, toText } from 'millrace'; export default job('days').read(fromEvents()).map((event) => ${body}).write(toText());`;
  const config = 'timezone: Asia/Tokyo\njobs: [days.ts]';
  const cwd = createDirectory({
    'millrace.yaml': config,
    'days.ts': source('event.date.length'),
    'log.csv': '1,2,3,pv,1700000000\n',
  });
  const run = (...flags) => runMillrace(['run', 'log.csv', '--out', 'out', ...flags], { cwd });
  expect(await run()).toMatchObject({ exitCode: 3, stderr: expect.stringContaining('days.ts:1:') });
  expect(readdirSync(join(cwd, 'out'))).not.toContain('latest');
  writeFileSync(join(cwd, 'days.ts'), source('event.day'));
  await run('--resume');
  expect(readText(cwd, 'out/latest/jobs/days.txt')).toBe('2023-11-15\n');
});
