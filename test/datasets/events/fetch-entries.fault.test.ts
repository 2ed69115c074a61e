import { expect, test } from 'vitest';
import { fetchEntries } from '../../../src/datasets/events/compute/fetch-outputs.ts';
import { mergeEntries } from '../../../src/events/metrics/entry-files.ts';
import { writeEntries } from '../../../src/events/metrics/entry-writer.ts';
import { readLines } from '../../mapreduce/support.ts';
import { createDirectory } from '../../support/cli.ts';
import { hdfs, hdfsRoot, openTestHadoop } from '../../support/yarn.ts';

test("the reducers' entries are added up on the cluster only above the size limit", async () => {
  const parts = [
    [
      [
        ['a\tb', 1],
        [1, -2.5],
      ],
      [['b', 1], [9007199254740990]],
    ],
    [
      [
        ['a\tb', 1],
        [2, 0, 3],
      ],
      [['b', 1], [1]],
    ],
  ];
  const paths = parts.map((_, index) => `${hdfsRoot}/entries/part-${index}`);
  for (const [index, path] of paths.entries()) {
    let text = '';
    writeEntries(parts[index], (line) => {
      text += line;
    });
    await hdfs.write(path, text);
  }
  await using hadoop = await openTestHadoop();
  for (const [maxBytes, lineCount] of [
    [1000, 2],
    [10, 1],
  ]) {
    const run = { runner: hadoop.runner, scratch: createDirectory() };
    const entryFiles = await fetchEntries(
      paths.map((path) => `hdfs://${path}`),
      run,
      maxBytes,
    );
    expect(await readLines(entryFiles)).toHaveLength(lineCount);
    expect([...mergeEntries({ entryFiles })]).toEqual([
      [
        ['a\tb', 1],
        [3, -2.5, 3],
      ],
      [['b', 1], [9007199254740991]],
    ]);
  }
});
