import { copyFile, cp, mkdtempDisposable } from 'node:fs/promises';
import { join } from 'node:path';
import { readLines } from '../../../formats/bytes/read-lines.ts';
import type { JobRun } from '../../../mapreduce/runner.ts';
import { MAIN_OUTPUT } from '../../../mapreduce/step.ts';
import { getPackagePath } from '../../../support/package-root.ts';
import type { EventsRun } from '../compute/events-run.ts';
import { METRICS_MODULE, OPTIONS_PARAM, RESULTS_OUTPUT } from './task.ts';

/** Where the jobs on remote tables run. A job on the table of a user's metric needs the plan. */
export type TableJobRun = Pick<EventsRun, 'runner' | 'scratch' | 'signal' | 'onProgress'> &
  Partial<Pick<EventsRun, 'plan'>>;

interface TableJob<Options> extends Pick<JobRun, 'inputs' | 'sideFiles'> {
  /** A file of `jobs/`. */
  name: 'finish-rows' | 'scan-rows' | 'compare-rows' | 'erase-rows';
  options: Options;
}

/** Runs a job on one table. Returns the parts of its main output, which stay on the cluster, and its tasks' results. */
export async function runTableJob<Options, Result>(
  { name, options, inputs, sideFiles }: TableJob<Options>,
  { runner, scratch, signal, onProgress, plan }: TableJobRun,
): Promise<{ parts: string[]; results: Result[] }> {
  await using workspace = await mkdtempDisposable(join(scratch, `${name}-`));
  const bundle = join(workspace.path, 'bundle');
  await cp(getPackagePath('dist/table-jobs', name), bundle, { recursive: true });
  if (plan?.metrics) await copyFile(join(plan.metrics.bundle, 'mapper.mjs'), join(bundle, METRICS_MODULE));
  const { outputs } = await runner({
    ...{ bundle, inputs, sideFiles, signal, onProgress },
    directory: scratch,
    params: { [OPTIONS_PARAM]: JSON.stringify(options) },
    remoteOutputs: [MAIN_OUTPUT],
    isolate: plan?.metrics !== undefined,
  });
  const results = outputs[RESULTS_OUTPUT].flatMap((file) => Array.from(readLines(file), (line) => JSON.parse(line)));
  return { parts: outputs[MAIN_OUTPUT], results };
}
