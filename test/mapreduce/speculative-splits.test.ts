import { join } from 'node:path';
import { fromCsv, job, toJson } from 'millrace';
import { expect, test } from 'vitest';
import { createLocalRunner } from '../../src/mapreduce/local/runner.ts';
import { describeJob } from '../../src/mapreduce/manifest.ts';
import { createDirectory } from '../support/cli.ts';
import { buildFixture, readLines } from './support.ts';

const bundle = await buildFixture('csv-notes.ts');
/** More than the part of a file that the runner inspects. */
const plainRows = Array.from({ length: 3000 }, (_, id) => ({ id, note: `${'x'.repeat(100)}, ${id}` }));

async function runOnRows(rows) {
  const text = `\ufeffnote,unused,id\r\n${rows.map(({ id, note }) => `"${note}",,${id}\r\n`).join('')}`;
  const inputs = [join(createDirectory({ 'in.csv': text }), 'in.csv')];
  const runner = createLocalRunner({ threads: 2, splitBytes: 20_000 });
  const { outputs, counters } = await runner({ bundle, inputs, directory: createDirectory() });
  return { rows: readLines(outputs.main).map((line) => JSON.parse(line)), isSplit: 'blocks' in counters };
}

test('a plain CSV file is split, and every mapper finds its columns by the header', async () => {
  expect(await runOnRows(plainRows)).toEqual({ rows: plainRows, isSplit: true });
});

test('a late multi-line cell whose lines look like rows is never read as rows', async () => {
  const rows = [...plainRows, { id: -1, note: 'fake,,7\n'.repeat(20_000) }, ...plainRows];
  const result = await runOnRows(rows);
  // One mapper may happen to read all ranges in order, and then needs no second attempt.
  expect(result.rows).toEqual(rows);
});

test('a file with an early multi-line cell is not split', async () => {
  const rows = [{ id: -1, note: 'two\nlines' }, ...plainRows];
  expect(await runOnRows(rows)).toEqual({ rows, isSplit: false });
});

test('an error in a split file is still reported', async () => {
  await expect(runOnRows([...plainRows, { id: 'x', note: '' }])).rejects.toThrow('The column id takes a number');
});

test('a stateful mapper, or splittable: false, keeps files whole', () => {
  const readCsv = (options) => job('test').read(fromCsv({ a: String }, options));
  const flows = [readCsv(), readCsv({ splittable: false }), readCsv().flatMapWith(() => ({ each: () => [] }))];
  expect(flows.map((flow) => describeJob(flow.write(toJson())).steps[0].speculativeSplits)).toEqual([
    true,
    false,
    false,
  ]);
});
