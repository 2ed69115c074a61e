import { join } from 'node:path';
import { expect, test } from 'vitest';
import { buildBundle, readLines } from '../mapreduce/support.ts';
import { createDirectory } from '../support/cli.ts';
import { runMillraceOnCluster } from '../support/cluster.ts';
import { hdfs, hdfsRoot, listHdfsNames, openTestHadoop } from '../support/yarn.ts';
import { createExample } from './cases.ts';

test('word count runs on YARN from the command line, out of HDFS and into it', async () => {
  const { file, files, expected } = createExample('word-count', 6000);
  for (const [name, text] of Object.entries(files)) await hdfs.write(`${hdfsRoot}/in/${name}`, text);
  const cwd = createDirectory({ 'millrace.yaml': `hadoop: {folder: ${hdfsRoot}}` });
  const paths = ['--input', `hdfs://${hdfsRoot}/in`, '--output', `hdfs://${hdfsRoot}/out`];
  const { exitCode, stderr } = await runMillraceOnCluster(['job', 'run', file, '--engine', 'hadoop', ...paths], {
    cwd,
  });
  expect(exitCode, stderr).toBe(0);
  expect(await listHdfsNames(`${hdfsRoot}/out`)).toEqual(['_SUCCESS', 'part-00000']);
  expect(`${await hdfs.read(`${hdfsRoot}/out/part-00000`)}`.trimEnd().split('\n').sort()).toEqual(expected.sort());
});

// A container this small leaves a join under 2 MB for a key's left side, which here has over 3 MB.
test.concurrent.each([
  ['sessions', 6000],
  ['join', 100_000],
])('%s holds with several reducers', async (name, size) => {
  const { file, files, expected } = createExample(name, size);
  const data = createDirectory(files);
  await using hadoop = await openTestHadoop({
    properties: { 'mapreduce.job.reduces': 2, 'mapreduce.map.memory.mb': 512 },
  });
  const inputs = Object.keys(files).map((input) => join(data, input));
  const { outputs } = await hadoop.runner({ bundle: await buildBundle(file), inputs, directory: createDirectory() });
  expect(outputs.main).toHaveLength(2);
  expect(readLines(outputs.main).sort()).toEqual(expected.sort());
});
