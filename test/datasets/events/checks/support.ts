import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { expect } from 'vitest';
import { configSchema } from '../../../../src/cli/config.ts';
import { recordInput } from '../../../../src/datasets/events/changes/record-input.ts';
import { createEventChecks } from '../../../../src/datasets/events/checks/checks.ts';
import { computeEventTables } from '../../../../src/datasets/events/compute/compute.ts';
import { eventsDataset } from '../../../../src/datasets/events/dataset.ts';
import { planEvents } from '../../../../src/datasets/events/input/plan.ts';
import { createLocalRunner } from '../../../../src/mapreduce/local/runner.ts';
import { runCheck } from '../../../../src/pipeline/gate/check.ts';
import { listFailedChecks } from '../../../../src/pipeline/gate/status.ts';
import { formatRunId, outputPaths } from '../../../../src/pipeline/runs/layout.ts';
import { writeRecord } from '../../../../src/pipeline/runs/record.ts';
import { createDirectory } from '../../../support/cli.ts';

let runCount = 0;

/**
 * Computes the tables of these files, and returns the context that the gate takes. With `previous`, the files are added
 * to that run's input directory, and those that are undefined are removed from it.
 */
export async function computeTables(files, settings = {}, { previous, startedAt = 1_750_000_000 } = {}) {
  const { input = createDirectory(), outputDirectory = createDirectory() } = previous ?? {};
  for (const [name, content] of Object.entries(files)) {
    if (content === undefined) rmSync(join(input, name));
    else writeFileSync(join(input, name), content);
  }
  const id = formatRunId(new Date(++runCount));
  const [directory, scratch] = [outputPaths.run(outputDirectory, id), createDirectory()];
  const config = v.parse(configSchema, settings);
  const plan = { ...(await planEvents({ inputs: [input], config, startedAt, scratch })), namedInputs: [input] };
  await computeEventTables({ plan, runner: createLocalRunner(), directory, scratch });
  const tables = eventsDataset.listTables(plan);
  const run = { input, outputDirectory, directory, scratch, plan, config, tables, previous: previous?.directory };
  recordInput(run);
  const { inputs } = await eventsDataset.describePlan(plan);
  await writeRecord(directory, {
    format: 1,
    id,
    verdict: 'passed',
    inputs,
    stages: [],
    dataSets: { events: { run: id } },
  });
  return run;
}

/** The result of each check, by name. */
export async function runGate(run) {
  const results = await Promise.all(createEventChecks(run).map(runCheck));
  return Object.fromEntries(results.map((result) => [result.name, result]));
}

/** Describes each check that failed, warned or could not run. */
export async function listProblems(run) {
  return listFailedChecks(Object.values(await runGate(run))).map(({ name, detail }) => `${name}: ${detail}`);
}

/** A copy of a run, with a pattern replaced in one of its files. */
export function corruptRun(run, file, pattern, replacement) {
  const directory = createDirectory();
  cpSync(run.directory, directory, { recursive: true });
  const text = readFileSync(join(directory, file), 'utf8');
  expect(text).toMatch(pattern);
  writeFileSync(join(directory, file), text.replace(pattern, replacement));
  return { ...run, directory };
}

/** `count` lines, each from its index. */
export function generateLines(count, formatLine) {
  return Array.from({ length: count }, (_, index) => `${formatLine(index)}\n`).join('');
}

export const EXPORT_HEADER = 'event_id,user,name,time,item,category,price,quantity,order,device\n';

/** The config that reads the synthetic export. */
export const EXPORT_CONFIG = {
  sources: {
    shop: {
      columns: {
        ...{ eventId: 'event_id', user: 'user', behavior: 'name', time: 'time', item: 'item', category: 'category' },
        ...{ price: 'price', quantity: 'quantity', order: 'order' },
      },
      behaviors: { view: 'pv', add: 'cart', purchase: 'buy', refund: 'refund', '*': 'other' },
    },
  },
  dimensions: { device: 'device' },
  funnels: { checkout: { steps: ['view', 'add', 'purchase'], by: 'device' } },
};

/**
 * A synthetic export of 1 to 4 March 2024. Each day 12 users search and view, the 6 even ones add to the cart, and
 * users 0, 4 and 8 buy 2 x 10.25. On the last day user 0 returns one, and user 12 only searches.
 */
export function generateExport() {
  const rows = [];
  const add = (day, user, name, money = ',,') => {
    const time = `2024-03-0${day}T10:${String(rows.length % 33).padStart(2, '0')}:00Z`;
    rows.push(
      `e${rows.length},u${user},${name},${time},i${user % 3},c${user % 2},${money},${user < 6 ? 'phone' : 'desktop'}\n`,
    );
  };
  for (let day = 1; day <= 4; day++) {
    for (let user = 0; user < 12; user++) {
      add(day, user, 'search');
      add(day, user, 'view');
      if (user % 2 === 0) add(day, user, 'add');
      if (user % 4 === 0) add(day, user, 'purchase', `10.25,2,o${day}-${user}`);
    }
  }
  add(4, 0, 'refund', '10.25,1,o1-0');
  add(4, 12, 'search');
  return EXPORT_HEADER + rows.join('');
}
