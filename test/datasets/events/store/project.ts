// An input directory and its event store, driven without the pipeline, so that a test can set the clock.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { expect } from 'vitest';
import { configSchema } from '../../../../src/cli/config.ts';
import { computeEventTables } from '../../../../src/datasets/events/compute/compute.ts';
import { planEvents } from '../../../../src/datasets/events/input/plan.ts';
import { commitStore } from '../../../../src/datasets/events/store/commit.ts';
import { createLocalRunner } from '../../../../src/mapreduce/local/runner.ts';
import { createDirectory } from '../../../support/cli.ts';
import { readTables } from '../../../support/model/tables.ts';

export function createProject({
  config,
  startedAt,
  hadoop = undefined,
  runner = createLocalRunner(),
  partitionCount = undefined,
}) {
  const project = { inputDirectory: createDirectory(), outputDirectory: createDirectory(), config, startedAt };

  async function computeTables(options) {
    const [scratch, directory] = [createDirectory(), createDirectory()];
    const { inputDirectory, startedAt } = project;
    const plan = await planEvents({
      inputs: [inputDirectory],
      config: v.parse(configSchema, project.config),
      startedAt,
      scratch,
    });
    const reuse = await computeEventTables({ plan, directory, scratch, ...options });
    const { conflicts, files, ...accounting } = JSON.parse(readFileSync(join(directory, 'accounting.json'), 'utf8'));
    // Which examples are shown depends on the order of the tasks.
    const fileRows = files.map((rows) => ({ ...rows, unknownWords: rows.unknownWords.toSorted() }));
    return {
      scratch,
      reuse,
      result: { tables: readTables(directory), ...accounting, fileRows, conflictCount: conflicts.rowCount },
    };
  }

  /** Runs with the store, expects the result of a run without it, and returns what was reused. */
  async function assertEqualsFullRun({ publishes = true } = {}) {
    const { outputDirectory } = project;
    const expected = await computeTables({ runner: createLocalRunner() });
    const { scratch, reuse, result } = await computeTables({
      outputDirectory,
      hadoop,
      runner: hadoop?.runner ?? runner,
      partitionCount,
    });
    expect(result, JSON.stringify(reuse)).toEqual(expected.result);
    if (publishes) await commitStore({ outputDirectory, hadoop }, scratch);
    return reuse;
  }

  return Object.assign(project, { assertEqualsFullRun });
}
