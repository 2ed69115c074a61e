import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { planStep } from '../../../src/mapreduce/yarn/plan.ts';
import { getTuningProperties } from '../../../src/mapreduce/yarn/properties.ts';

const [MB, GB] = [2 ** 20, 2 ** 30];
const shuffling = { reduces: true, combines: false };
const createCapacity = (count, cores, memoryMb, largestContainerMb = 8192) => ({
  nodes: Array(count).fill({ cores, memoryMb }),
  largestContainerMb,
});
const [laptop, hundred] = [createCapacity(1, 2, 10_240), createCapacity(100, 16, 65_536)];

test('two cores run any job in one JVM, and a hundred nodes only a small one', () => {
  expect(planStep(shuffling, 4 * GB, laptop, {})).toMatchObject({ uber: true, reducers: 1 });
  expect(planStep(shuffling, 50 * MB, hundred, {})).toMatchObject({ uber: true, reducers: 1 });
  expect(planStep(shuffling, 4 * GB, hundred, {})).toMatchObject({ uber: false, splitBytes: 128 * MB, reducers: 16 });
});

test('a terabyte fills every core of a hundred nodes, in whole waves', () => {
  const plan = planStep(shuffling, 1024 * GB, hundred, {});
  expect(Math.ceil((1024 * GB) / plan.splitBytes)).toBe(1600);
  expect(plan.reducers).toBe(1600);
  expect(Math.ceil((4096 * GB) / planStep(shuffling, 4096 * GB, hundred, {}).splitBytes)).toBe(3 * 1600);
});

test('larger containers do not give the application master a heap beyond its own', () => {
  const properties = getTuningProperties(planStep(shuffling, 1024 * GB, hundred, { 'mapreduce.map.memory.mb': 8192 }));
  const [, heapMb] = /-Xmx(\d+)m/.exec(properties['yarn.app.mapreduce.am.command-opts']);
  expect(Number(heapMb)).toBeLessThan(properties['yarn.app.mapreduce.am.resource.mb']);
});

test('a step that combines gets fewer reducers, and a map-only step none', () => {
  expect(planStep({ reduces: true, combines: true }, 1024 * GB, hundred, {}).reducers).toBe(256);
  expect(planStep({ reduces: false }, GB, hundred, { 'mapreduce.job.reduces': '5' }).reducers).toBe(0);
});

test("the user's settings shape the rest of the plan", () => {
  const plan = (overrides) => planStep(shuffling, GB, laptop, overrides);
  expect(plan({ 'mapreduce.job.reduces': '3' })).toMatchObject({ uber: false, reducers: 3, splitBytes: 512 * MB });
  expect(plan({ 'mapreduce.job.ubertask.enable': 'false' }).uber).toBe(false);
  expect(plan({ 'mapreduce.input.fileinputformat.split.maxsize': '7' }).splitBytes).toBe(7);
  expect(plan({ 'mapreduce.map.memory.mb': '8000' }).taskBytes).toBeGreaterThan(3 * plan({}).taskBytes);
});

test.each([
  ['mapreduce.job.reduces', '0'],
  ['mapreduce.job.reduces', 'many'],
  ['mapreduce.map.memory.mb', '100'],
  ['mapreduce.input.fileinputformat.split.maxsize', '-1'],
])('%s = %s is rejected', (name, value) => {
  expect(() => planStep(shuffling, GB, laptop, { [name]: value })).toThrow(`${name} must be an integer of at least`);
});

test('a cluster without nodes is named as the cause', () => {
  expect(() => planStep(shuffling, GB, createCapacity(0), {})).toThrow('no healthy NodeManager');
});

test('on any cluster the JVM and Node fit a container that the cluster can give', async () => {
  const sizes = fc.tuple(
    fc.integer({ min: 1, max: 300 }),
    fc.integer({ min: 1, max: 128 }),
    fc.integer({ min: 2048, max: 500_000 }),
    fc.integer({ min: 1024, max: 100_000 }),
  );
  const property = fc.property(sizes, fc.nat(10_000_000), fc.boolean(), (given, megabytes, combines) => {
    const plan = planStep({ reduces: true, combines }, megabytes * MB, createCapacity(...given), {});
    expect(plan.containerMb).toBeLessThanOrEqual(Math.min(given[2] / 2, given[3]));
    expect(plan.heapMb + (2 * plan.taskBytes) / MB).toBeLessThan(plan.containerMb);
    expect(plan.sortMb).toBeLessThanOrEqual(plan.heapMb / 2);
    expect(Math.min(plan.sortMb, plan.taskBytes, plan.splitBytes, plan.reducers)).toBeGreaterThan(0);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
