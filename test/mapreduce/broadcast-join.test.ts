import { join } from 'node:path';
import { fromJson, job, sum, toJson } from 'millrace';
import { runJob } from 'millrace/testing';
import { describe, expect, test } from 'vitest';
import { createLocalRunner } from '../../src/mapreduce/local/runner.ts';
import { describeJob } from '../../src/mapreduce/manifest.ts';
import { createDirectory } from '../support/cli.ts';
import { createJoinJob } from './fixtures/broadcast-join.ts';
import { buildBundle, readLines } from './support.ts';

const formatPairs = (count, getKey) =>
  Array.from({ length: count }, (_, i) => `${JSON.stringify([getKey(i), i])}\n`).join('');
const small = formatPairs(12, (i) => (i === 0 ? null : i % 9));
const large = formatPairs(90, (i) => (i % 7 === 0 ? null : 3 + (i % 10)));

function buildJoin(type) {
  const source = `import { createJoinJob } from '${import.meta.dirname}/fixtures/broadcast-join.ts';
    export default createJoinJob('${type}');`;
  return buildBundle(join(createDirectory({ 'job.ts': source }), 'job.ts'));
}

async function runLocally(bundle, files, options = {}) {
  const data = createDirectory(files);
  const phases = new Set();
  const { outputs } = await createLocalRunner({ splitBytes: 100, ...options })({
    bundle,
    inputs: Object.keys(files).map((name) => join(data, name)),
    directory: createDirectory(),
    onProgress: ({ phase }) => phases.add(phase),
  });
  return { lines: readLines(outputs.main), isBroadcast: !phases.has('reduce 1') };
}

describe.each([
  ['inner', ['left', 'right']],
  ['left', ['right']],
  ['right', ['left']],
  ['full', []],
])('a %s join', async (type, broadcastSides) => {
  const bundle = await buildJoin(type);

  test.each([
    ['left', { left: small, right: large }],
    ['right', { left: large, right: small }],
  ])('with a small %s side gives what the shuffle gives', async (side, files) => {
    const { lines } = runJob(createJoinJob(type), files);
    expect(await runLocally(bundle, files, type === 'inner' ? { threads: 2 } : {})).toEqual({
      lines,
      isBroadcast: broadcastSides.includes(side),
    });
  });
});

test('keys of different types are still an error, and a side that exceeds the memory is shuffled', async () => {
  const bundle = await buildJoin('inner');
  await expect(runLocally(bundle, { left: small, right: formatPairs(90, String) })).rejects.toThrow('differ in type');
  expect((await runLocally(bundle, { left: small, right: large }, { memory: 40_000 })).isBroadcast).toBe(false);
});

test('a join is not broadcast where the order of its records can be observed', () => {
  const createSide = (files) => ({ files, format: fromJson(), key: ([key]) => key });
  const joined = job('test').join(createSide('left'), createSide('right'));
  const flows = [joined.combine(sum), joined, joined.flatMapWith(() => ({ each: () => [] })).combine(sum)];
  expect(flows.map((flow) => describeJob(flow.write(toJson())).steps[0].broadcastPatterns)).toEqual([[0, 1], [], []]);
});
