// The input format alone, in one JVM, so that every split point of every short file can be tried.
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { getClusterEnv, getToolPaths } from '../../../src/cluster/index.ts';
import { findProbableCause } from '../../../src/mapreduce/yarn/failure.ts';
import { compileClasses } from '../../../src/storage/gateway/classes.ts';
import { createDirectory } from '../../support/cli.ts';
import { cluster, runTool } from '../../support/cluster.ts';
import { computeProbeOutput } from '../support.ts';

const client = {
  command: getToolPaths(cluster).hadoop,
  env: getClusterEnv(cluster),
  classPath: [],
  cache: createDirectory(),
};
const classes = await compileClasses(client);
const env = { HADOOP_CLASSPATH: classes };
const source = join(import.meta.dirname, 'fixtures/PrintBlocks.java');
await runTool('hadoop', ['com.sun.tools.javac.Main', '-proc:none', '-d', classes, source], { env });

/** For each limit, each case's blocks or error, from reading its file in ranges that are split at `cuts`. */
async function readAll(cases, limits) {
  const directory = createDirectory(Object.fromEntries(cases.map(({ content }, i) => [i, content])));
  const splits = cases.map(({ content, cuts }, i) =>
    [0, ...cuts].map((start, index) => ({
      path: `file://${directory}/${i}`,
      name: 'f',
      start,
      length: (cuts[index] ?? Buffer.byteLength(content)) - start,
    })),
  );
  const plan = join(createDirectory({ plan: JSON.stringify(splits) }), 'plan');
  return JSON.parse((await runTool('hadoop', ['PrintBlocks', plan, ...limits.map(String)], { env })).stdout);
}

const getRecordLines = (records) =>
  records.flatMap(([key, block]) =>
    computeProbeOutput('f', block).map((line) =>
      line.replace(/\d+$/, (index) => Number(index) + Number.parseInt(key, 10)),
    ),
  );

test('every split point of every short file gives each line once, at its offset, and rejects only the long ones', async () => {
  const texts = [''];
  for (let index = 0; texts[index].length < 5; index++) texts.push(...[...'a\r\n'].map((byte) => texts[index] + byte));
  const cases = [...texts, '\ufeffé,"😀"\r\n日\r'].flatMap((content) =>
    Array.from({ length: Buffer.byteLength(content) }, (_, cut) => ({ content, cuts: cut ? [cut] : [] })),
  );
  const limits = [1, 2, 3, 1 << 20];
  for (const [index, results] of (await readAll(cases, limits)).entries()) {
    const expected = cases.map(({ content }) => {
      const tooLong = content.split(/[\r\n]/).some((line) => Buffer.byteLength(line) > limits[index]);
      return tooLong ? 'InputError' : computeProbeOutput('f', content);
    });
    expect(
      results.map((result) => (Array.isArray(result) ? getRecordLines(result) : findProbableCause(result).name)),
    ).toEqual(expected);
  }
});

test('gzip is detected by its magic number, read once for any split points, and rejected when damaged', async () => {
  const members = Buffer.concat([gzipSync('one\r\ntw'), gzipSync(''), gzipSync('o\nthree')]);
  const long = `a\n${'b'.repeat(3 << 20)}\r\nc`;
  const padded = Buffer.concat([gzipSync('zero\n'), Buffer.alloc(512), members, Buffer.alloc(9)]);
  const cases = [padded, members.subarray(0, -9), long].map((content) => ({ content, cuts: [1, 20] }));
  const [[whole, cut, grown]] = await readAll(cases, [3 << 20]);
  expect(getRecordLines(whole)).toEqual(computeProbeOutput('f', 'zero\none\r\ntwo\nthree'));
  expect(findProbableCause(cut).message).toContain('f is a damaged gzip file');
  expect(getRecordLines(grown)).toEqual(computeProbeOutput('f', long));
});
