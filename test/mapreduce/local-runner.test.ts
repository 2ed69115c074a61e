import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync, zstdCompressSync } from 'node:zlib';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createLocalRunner } from '../../src/mapreduce/local/runner.ts';
import { InputError, RunError } from '../../src/support/errors.ts';
import { createDirectory } from '../support/cli.ts';
import { buildFixture, compareBytewise, computeProbeOutput, readLines } from './support.ts';

const [probe, sortedProbe] = await Promise.all([buildFixture('probe.ts'), buildFixture('sorted-probe.ts')]);

function runProbe(files, options = {}, overrides = {}) {
  const data = createDirectory(files);
  const inputs = Object.keys(files).map((name) => join(data, name));
  return createLocalRunner(options)({ bundle: probe, inputs, directory: createDirectory(), ...overrides });
}

const line = fc.string({ unit: fc.constantFrom('a', 'b', 'c', 'é', '😀', '\uffee', '\u2028'), maxLength: 6 });
const text = fc
  .tuple(fc.array(fc.tuple(line, fc.constantFrom('\n', '\r\n', '\r')), { maxLength: 300, size: 'max' }), line)
  .map(([lines, last]) => lines.flat().join('') + last);
const scenario = fc.record({
  files: fc.array(fc.record({ text, compress: fc.constantFrom(undefined, gzipSync, zstdCompressSync) }), {
    minLength: 1,
    maxLength: 3,
  }),
  splitBytes: fc.integer({ min: 1, max: 900 }),
  memory: fc.constantFrom(4000, 200_000, 1 << 30),
  padding: fc.constantFrom('0', '5000'),
  sorted: fc.boolean(),
});

async function expectModelOutput({ files, padding, sorted, ...options }) {
  const contents = Object.fromEntries(files.map(({ text, compress }, i) => [`f${i}`, compress?.(text) ?? text]));
  const { outputs, counters } = await runProbe(contents, options, {
    bundle: sorted ? sortedProbe : probe,
    params: { padding },
  });
  const expected = files.flatMap(({ text }, i) => computeProbeOutput(`f${i}`, text)).sort(compareBytewise);
  const lines = readLines(outputs.main);
  const firstFields = (found) => found.map((line) => line.split('\t')[0]);
  if (sorted) expect(firstFields(lines)).toEqual(firstFields(expected));
  expect(lines.sort(compareBytewise)).toEqual(expected);
  const groups = Map.groupBy(expected, (found) => [...found.split('\t')[0]].slice(0, 2).join(''));
  expect(readLines(outputs.counts)).toEqual([...groups].map(([key, values]) => `${key}\t${values.length}`));
  expect(counters.probe?.['lines all'] ?? 0).toBe(expected.length);
}

test('any split points, line ends and memory budget match the reference model', async () => {
  await fc.assert(fc.asyncProperty(scenario, expectModelOutput), { seed: 1, numRuns: 80 });
});

test('any thread count matches the reference model', async () => {
  const threads = fc.integer({ min: 1, max: 5 });
  const property = fc.asyncProperty(scenario, threads, (given, threads) => expectModelOutput({ ...given, threads }));
  await fc.assert(property, { seed: 2, numRuns: 8 });
});

test('a key that holds most values is reduced whole', async () => {
  const text = Array.from({ length: 20_000 }, (_, i) => `${i % 3 ? 'zz' : ''}${i}\n`).join('');
  await expectModelOutput({ files: [{ text }], padding: '0', sorted: true, threads: 2, memory: 2_000_000 });
});

test('thousands of small files are all read', async () => {
  const files = Object.fromEntries(Array.from({ length: 2000 }, (_, i) => [`day ${i}`, `${i}`]));
  expect((await runProbe(files)).counters).toEqual({ probe: { 'lines all': 2000 } });
});

test('an empty input gives every output, with no parts', async () => {
  expect(await runProbe({ empty: '' })).toEqual({ counters: {}, outputs: { main: [], counts: [] } });
});

test.each([1, 333, 5000])(
  'a line at the limit passes and a longer one is rejected, in splits of %i',
  async (splitBytes) => {
    const withLine = (length) => runProbe({ 'in.txt': `a\r\n${'x'.repeat(length)}\r\nb\n` }, { splitBytes });
    expect((await withLine(1000)).counters.probe['lines all']).toBe(3);
    await expect(withLine(1001)).rejects.toThrow(/in\.txt has a line longer than the limit of 1000 bytes/);
  },
);

test.each([{}, { threads: 2 }])(
  'an error names its TypeScript line and its input, and leaves nothing: %o',
  async (options) => {
    const directory = createDirectory();
    const error = await runProbe({ 'in.txt': 'a\nthrow\n' }, options, { directory }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(RunError);
    expect(error.message).toMatch(
      /^probe's mapper failed: RangeError: asked to throw\n.*probe\.ts:15:\d+.*\n.*in\.txt/,
    );
    expect(readdirSync(directory)).toEqual([]);
    await expect(runProbe({ in: 'refuse' }, options)).rejects.toEqual(new InputError('asked to refuse'));
  },
);

test('a missing file and a truncated gzip file are bad input', async () => {
  await expect(runProbe({}, {}, { inputs: ['gone.csv'] })).rejects.toEqual(
    new InputError('Cannot read gone.csv: no such file'),
  );
  const error = await runProbe({ 'cut.gz': gzipSync('abc\n'.repeat(999)).subarray(0, 30) }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain('cut.gz is a damaged gzip file');
});

test('a job that exits fails the run', async () => {
  await expect(runProbe({ in: 'exit' }, { threads: 1 })).rejects.toThrow("probe's mapper exited early, with status 7");
});

test('an abort stops a job that hangs', async () => {
  const controller = new AbortController();
  const directory = createDirectory();
  let reports = 0;
  const onProgress = () => ++reports > 2 && controller.abort(new Error('enough'));
  await expect(
    runProbe({ in: 'hang' }, { threads: 1 }, { directory, onProgress, signal: controller.signal }),
  ).rejects.toThrow('enough');
  expect(readdirSync(directory)).toEqual([]);
});

test('a combiner whose states outgrow the heap flushes them before it runs out of memory', async () => {
  const bundle = await buildFixture('large-state.ts');
  const { outputs } = await runProbe({ in: '.\n'.repeat(800) }, { threads: 1, memory: 256 << 20 }, { bundle });
  expect(readLines(outputs.main)).toEqual(['all\t800']);
});
