import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { ensureStarted } from '../../../src/cluster/index.ts';
import { stopServices } from '../../../src/cluster/supervisor/stop.ts';
import { createDirectory } from '../../support/cli.ts';
import { cluster, existingClusterEnv, getServicePid } from '../../support/cluster.ts';
import { createContainerDirectory, openTestHadoop, waitUntil } from '../../support/yarn.ts';
import { buildBundle, compareBytewise, computeProbeOutput, readLines } from '../support.ts';

const bundle = await buildBundle(join(import.meta.dirname, 'fixtures/waiting.ts'));
const text = Array.from({ length: 4000 }, (_, i) => `${i}\n`).join('');
const input = join(createDirectory({ f: text }), 'f');

beforeAll(() => ensureStarted(cluster, ['nodemanager2']));
afterAll(() => stopServices(cluster, ['nodemanager2'], () => {}));

/** Runs the job in four splits, calls `whileRunning` with its directory of markers, and expects the right result. */
async function expectRightResult(params, whileRunning) {
  const properties = {
    'mapreduce.input.fileinputformat.split.maxsize': Math.ceil(text.length / 4),
    'mapreduce.job.reduces': 2,
    // No node has room for more than two mappers.
    'mapreduce.map.memory.mb': Math.ceil(cluster.memory.yarn / 3) + 1,
  };
  await using hadoop = await openTestHadoop({ properties }, existingClusterEnv);
  const markers = createContainerDirectory();
  const running = hadoop.runner({
    bundle,
    inputs: [input],
    directory: createDirectory(),
    params: { ...params, markers },
  });
  const [{ outputs, counters }] = await Promise.all([running, whileRunning(markers)]);
  expect(readLines(outputs.main).sort(compareBytewise)).toEqual(computeProbeOutput('f', text).sort(compareBytewise));
  expect(counters).toEqual({ probe: { 'lines all': 4000 } });
  return readdirSync(markers);
}

test('a straggler is overtaken by a speculative attempt, and only one of them is counted', async () => {
  const attempts = await expectRightResult({ straggler: 'm_000000_0' }, () => {});
  expect(attempts).toContainEqual(expect.stringMatching(/m_000000_1$/));
});

test('a job spread over two NodeManagers survives the killing of one', async () => {
  const attempts = await expectRightResult({}, async (markers) => {
    await waitUntil(() => expect(new Set(readdirSync(markers).map((name) => name.split(' ')[0])).size).toBe(2));
    // As when a machine dies, its containers go with it.
    process.kill(getServicePid('nodemanager2'), 'SIGKILL');
    await stopServices(cluster, ['nodemanager2'], () => {});
    writeFileSync(join(markers, 'go'), '');
  });
  expect(attempts.length).toBeGreaterThan(5);
});
