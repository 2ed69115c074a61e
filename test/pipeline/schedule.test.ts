import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { buildStageGraph, listRequiredStages } from '../../src/pipeline/graph.ts';
import { runStages } from '../../src/pipeline/schedule.ts';
import { selectStages } from '../../src/pipeline/select.ts';

const progress = { log() {}, update() {}, end() {} };

/** Stages that each run until the test ends them, or until they are aborted. */
function start(stages, slots = 3, signal = new AbortController().signal) {
  const ends = {};
  const tasks = stages.map((stage) => ({
    context: {},
    record: { name: stage.name, status: 'pending' },
    stage: {
      needs: [],
      ...stage,
      async run({ signal, ready }) {
        ends[stage.name] = Promise.withResolvers();
        signal.addEventListener('abort', () => ends[stage.name].reject(signal.reason));
        await Promise.all([ends[stage.name].promise, ready]);
      },
    },
  }));
  const outcome = runStages({ tasks, signal, maxParallelStages: slots, progress, save: async () => {} }).catch(
    (error) => error,
  );
  const statuses = () => setImmediate().then(() => tasks.map(({ record }) => record.status).join(' '));
  return { ends, outcome, statuses };
}

const [jobs, spotify, hive] = [{ name: 'jobs' }, { name: 'spotify' }, { name: 'hive', needs: ['jobs'] }];

test('independent stages run concurrently, and a stage waits for those it needs', async () => {
  const { ends, statuses } = start([jobs, spotify, hive]);
  expect(await statuses()).toBe('running running pending');
  ends.jobs.resolve();
  expect(await statuses()).toBe('finished running running');
});

test('no more stages run than maxParallelStages', async () => {
  const { ends, statuses } = start([jobs, spotify], 1);
  expect(await statuses()).toBe('running pending');
  ends.jobs.resolve();
  expect(await statuses()).toBe('finished running');
});

test('an early stage starts with its needs, and cannot finish before them', async () => {
  const { ends, statuses } = start([jobs, hive, { name: 'spark', needs: ['hive'], earlyStart: true }]);
  expect(await statuses()).toBe('running pending pending');
  ends.jobs.resolve();
  expect(await statuses()).toBe('finished running running');
  ends.spark.resolve();
  expect(await statuses()).toBe('finished running running');
  ends.hive.resolve();
  expect(await statuses()).toBe('finished finished finished');
});

test('the first failure stops the others and is the one reported', async () => {
  const { ends, outcome, statuses } = start([
    jobs,
    spotify,
    hive,
    { name: 'spark', needs: ['hive'], earlyStart: true },
  ]);
  await statuses();
  ends.jobs.reject(new Error('no container'));
  expect((await outcome).message).toBe('no container');
  expect(await statuses()).toBe('failed cancelled pending pending');
});

test('an interrupt cancels what runs and starts nothing more', async () => {
  const interrupt = new AbortController();
  const { outcome, statuses } = start([jobs, spotify], 1, interrupt.signal);
  await statuses();
  interrupt.abort(new Error('stopped'));
  expect((await outcome).message).toBe('stopped');
  expect(await statuses()).toBe('cancelled pending');
});

const graph = buildStageGraph([
  {
    name: 'events',
    stages: [
      { name: 'jobs', needs: [] },
      { name: 'hive', needs: ['jobs'], cluster: true, verifier: 'hive', applies: ({ hadoop }) => hadoop.hive },
      { name: 'spark', needs: ['hive'], cluster: true, verifier: 'spark' },
    ],
  },
  { name: 'spotify', stages: [{ name: 'spotify', needs: [] }] },
]);
const finished = ['jobs', 'hive'].map((name) => ({ name, status: 'finished' }));

test.for([
  ['a local run has no verifiers', { engine: 'local', hadoop: undefined }, [], 'jobs pending'],
  ['skipping Hive skips Spark', { skip: ['hive'] }, [], 'jobs pending, hive skipped, spark skipped'],
  ['Hive stays without Spark', { skip: ['spark'] }, [], 'jobs pending, hive pending, spark skipped'],
  ['a cluster may lack Hive', { hadoop: { hive: false } }, [], 'jobs pending, hive skipped, spark skipped'],
  ['finished stages are kept', {}, finished, 'jobs finished, hive finished, spark pending'],
  [
    'changed code repeats a stage and all after it',
    { version: '2' },
    finished,
    'jobs pending, hive pending, spark pending',
  ],
])('%s', async ([, context, earlier, expected]) => {
  const findMissingInput = (dataset) => (dataset === 'events' ? undefined : 'No input.');
  const conditions = { engine: 'hadoop', hadoop: { hive: true }, skip: [], findMissingInput, ...context };
  const records = await selectStages(graph, conditions, earlier, ({ name }) =>
    name === 'jobs' ? context.version : undefined,
  );
  expect(records.map(({ name, status }) => `${name} ${status}`).join(', ')).toBe(expected);
});

test('--until takes a stage and all that it needs', () => {
  expect(listRequiredStages(graph, 'spark')).toEqual(['plan', 'jobs', 'hive', 'spark']);
});
