import { inspect } from 'node:util';
import type { Hadoop } from '../engines/hadoop/hadoop.ts';
import { beginRun } from './begin.ts';
import { cleanUp } from './clean-up.ts';
import { connectCluster } from './connect.ts';
import { executeStages } from './execute.ts';
import { finalizeUnpublished, publishRun, recordFailure } from './finalize.ts';
import { getRunStatus } from './gate/status.ts';
import type { RunRequest } from './request.ts';
import { lockOutputDirectory } from './runs/layout.ts';
import type { RunRecord } from './runs/record.ts';

/** Runs the pipeline and returns the run's record, whatever its status. It throws only if no run could begin. */
export async function runPipeline(request: RunRequest): Promise<RunRecord> {
  const concurrentRecord =
    request.concurrent && (await (await import('./concurrent/run-stage.ts')).runStageConcurrently(request));
  if (concurrentRecord) return concurrentRecord;

  const { progress, signal } = request;
  using _lock = await lockOutputDirectory(request);
  const run = await beginRun(request);
  let hadoop: Hadoop | undefined;
  try {
    hadoop = await connectCluster(request);
    await executeStages(request, run, hadoop);
    const status = getRunStatus(run.record.checks);
    if (status !== 'passed') await finalizeUnpublished(request, run, status);
    else if (request.until) await finalizeUnpublished(request, run, 'stopped');
    else await publishRun(request, run);
  } catch (error) {
    if (process.env.MILLRACE_DEBUG) progress.log(inspect(error));
    await recordFailure(request, run, signal.aborted ? signal.reason : error);
  }
  await cleanUp(request, run.record, hadoop);
  return run.record;
}
