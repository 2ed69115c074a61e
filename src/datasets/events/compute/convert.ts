import { getBuiltInJobBundle } from '../../../mapreduce/built-in.ts';
import { createLocalRunner } from '../../../mapreduce/local/runner.ts';
import { MAIN_OUTPUT } from '../../../mapreduce/step.ts';
import type { InputFile } from '../input/plan.ts';
import type { EventsRun } from './events-run.ts';
import { runOnEvents } from './run-job.ts';

/**
 * Some of a plan's files as the JSON lines of the job `normalize_events`: one for each data row, not validated. If a file
 * is remote, `runner` converts them and the results are addresses in HDFS. Otherwise they are local files.
 */
export async function convertEvents({ files, ...run }: EventsRun & { files: InputFile[] }): Promise<string[]> {
  const runner = files.some(({ remote }) => remote) ? run.runner : createLocalRunner();
  const conversion = { ...run, plan: { ...run.plan, files }, runner, remoteOutputs: [MAIN_OUTPUT] };
  return (await runOnEvents(getBuiltInJobBundle('normalize_events'), conversion)).outputs[MAIN_OUTPUT];
}
