import type { Accounting } from '../../../events/model.ts';
import { getBuiltInJobBundle } from '../../../mapreduce/built-in.ts';
import { MAIN_OUTPUT } from '../../../mapreduce/step.ts';
import { createAccounting } from './accounting.ts';
import type { EventsRun } from './events-run.ts';
import { runOnEvents } from './run-job.ts';

/** The kept events as files that `fromEvents` reads on the same runner, and what became of the other rows. */
export async function writeKeptEvents(run: EventsRun): Promise<{ files: string[]; accounting: Accounting }> {
  const result = await runOnEvents(getBuiltInJobBundle('clean_events'), {
    ...run,
    writesBatches: true,
    remoteOutputs: [MAIN_OUTPUT],
  });
  return { files: result.outputs[MAIN_OUTPUT], accounting: createAccounting(run.plan.files, result) };
}
