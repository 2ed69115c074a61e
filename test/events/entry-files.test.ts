import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { mergeEntries } from '../../src/events/metrics/entry-files.ts';
import { EntryWriter } from '../../src/events/metrics/entry-writer.ts';
import { getBuiltInJobBundle } from '../../src/mapreduce/built-in.ts';
import { createLocalRunner } from '../../src/mapreduce/local/runner.ts';
import { createDirectory } from '../support/cli.ts';

const directory = createDirectory();

function writeEntryFile(entries, maxRunBytes?) {
  const file = join(directory, crypto.randomUUID());
  writeFileSync(file, '');
  const writer = new EntryWriter((line) => appendFileSync(file, line), maxRunBytes);
  for (const entry of entries) writer.add(entry);
  writer.flush();
  return file;
}

/** The plain model of `mergeEntries`, for keys of a text, a number and a text. */
function addUp(added, subtracted = []) {
  const totals = new Map();
  for (const [key, sums] of [...added, ...subtracted.map(([key, sums]) => [key, sums.map((sum) => -sum)])]) {
    const total = totals.getOrInsert(JSON.stringify(key), []);
    for (const [index, sum] of sums.entries()) total[index] = (total[index] ?? 0) + sum;
  }
  const compareTexts = (a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b));
  return [...totals]
    .map(([key, sums]) => [JSON.parse(key), sums])
    .filter(([, sums]) => sums.some(Boolean))
    .sort(([a], [b]) => compareTexts(a[0], b[0]) || a[1] - b[1] || compareTexts(a[2], b[2]));
}

test('entries are added up in the order of their keys, however they are split into files and runs', () => {
  const text = fc.string({ unit: fc.constantFrom('\0', '\x01', '\x02', '\n', 'a', 'ÿ', '\uffff', '😀'), maxLength: 2 });
  const number = fc.constantFrom(0, -0, 1, -1, 255, 256, 0.5, -0.5, 2 ** 31, -(2 ** 40), Number.MAX_SAFE_INTEGER);
  const sums = fc.array(fc.constantFrom(0, 1, -1, 253, 254, 255, 2 ** 31, -(2 ** 31), 2 ** 44), { maxLength: 4 });
  const files = fc.array(fc.array(fc.tuple(fc.tuple(text, number, text), sums), { maxLength: 80, size: 'max' }), {
    maxLength: 3,
  });
  fc.assert(
    fc.property(files, files, fc.integer({ min: 1, max: 2000 }), (added, subtracted, maxRunBytes) => {
      const [entryFiles, subtractedFiles] = [added, subtracted].map((lists) =>
        lists.map((entries) => writeEntryFile(entries, maxRunBytes)),
      );
      expect([...mergeEntries({ entryFiles, subtractedFiles })]).toEqual(addUp(added.flat(), subtracted.flat()));
    }),
    { seed: 11, numRuns: 60 },
  );
});

test('runs of many lines give the same sums on the driver and in the job merge_entries', async () => {
  const entries = Array.from({ length: 9000 }, (_, index) => [
    [`item\t${index % 4001}`, index % 2, ''],
    [index, 0.25],
  ]);
  const entryFiles = [writeEntryFile(entries.slice(0, 5000), 100_000), writeEntryFile(entries.slice(5000))];
  const job = { bundle: getBuiltInJobBundle('merge_entries'), inputs: entryFiles, directory };
  const [mergedFiles] = Object.values((await createLocalRunner()(job)).outputs);
  expect([...mergeEntries({ entryFiles })]).toEqual(addUp(entries));
  expect([...mergeEntries({ entryFiles: mergedFiles })]).toEqual(addUp(entries));
});

test('a fraction is not subtracted, and a damaged line is not read', () => {
  const file = writeEntryFile([[['a'], [0.1]]]);
  expect(() => [...mergeEntries({ entryFiles: [], subtractedFiles: [file] })]).toThrow('not integers');
  writeFileSync(file, readFileSync(file, 'latin1').replace(/ \d+ /, ' 1 '));
  expect(() => [...mergeEntries({ entryFiles: [file] })]).toThrow('checksum');
});
