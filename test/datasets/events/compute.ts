import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { configSchema } from '../../../src/cli/config.ts';
import { computeEventTables } from '../../../src/datasets/events/compute/compute.ts';
import { planEvents } from '../../../src/datasets/events/input/plan.ts';
import { createLocalRunner } from '../../../src/mapreduce/local/runner.ts';
import { createDirectory } from '../../support/cli.ts';
import { STARTED_AT } from '../../support/logs/values.ts';
import { readTables } from '../../support/model/tables.ts';

/** Plans a run over a new directory of these files. */
export function plan(files, { config = {}, inputs = ['.'], ...flags } = {}) {
  const directory = createDirectory(files);
  return planEvents({
    inputs: inputs.map((input) => join(directory, input)),
    config: v.parse(configSchema, config),
    startedAt: STARTED_AT,
    scratch: createDirectory(),
    ...flags,
  });
}

/** Computes the tables of these files. */
export async function compute(files, { runner = createLocalRunner(), partitionCount, ...options } = {}) {
  const planned = await plan(files, options);
  const stage = createDirectory();
  await computeEventTables({ plan: planned, runner, partitionCount, directory: stage, scratch: createDirectory() });
  const accounting = JSON.parse(readFileSync(join(stage, 'accounting.json'), 'utf8'));
  return { plan: planned, stage, tables: readTables(stage), ...accounting };
}
