import { InputError, RunError } from '../../support/errors.ts';
import { cleanUp } from '../clean-up.ts';
import { connectCluster } from '../connect.ts';
import { describeFailure } from '../finalize.ts';
import type { Session } from '../request.ts';
import { listRuns } from '../runs/history.ts';
import { getLatestRunId, lockOutputDirectory, outputPaths } from '../runs/layout.ts';
import { readRecord, writeRecord } from '../runs/record.ts';
import type { ScheduledRun, ValidationTask } from './task.ts';

/** Runs a validation task on the unfinished run. An `InputError` is recorded in that run, and thrown again. */
export async function runValidation(task: ValidationTask, run: ScheduledRun & Session): Promise<void> {
  const { outputDirectory } = run;
  using sharedLock = new DisposableStack();
  sharedLock.use(await lockOutputDirectory(run, 'shared'));
  const [newest] = listRuns(outputDirectory);
  const isReady = newest?.stages.some(({ name, status }) => name === task.after && status === 'finished');
  if (!isReady || newest.id === getLatestRunId(outputDirectory)) {
    throw new RunError(`No unfinished run has the files of the stage ${task.after}. Clear the task ${task.after}.`);
  }
  const directory = outputPaths.run(outputDirectory, newest.id);
  try {
    await task.validate(run, directory);
  } catch (error) {
    sharedLock.dispose();
    if (error instanceof InputError) await recordBadInput(run, directory, error);
    throw error;
  }
}

/** Writes the error to the run's record, its report and the lake's history of runs. */
async function recordBadInput(session: Session, directory: string, error: InputError): Promise<void> {
  using _lock = await lockOutputDirectory(session);
  const record = { ...readRecord(directory), ...describeFailure(session, error) };
  // While this process waited for the lock, another may have resumed and published the run.
  if (record.id === getLatestRunId(session.outputDirectory)) return;
  await session.writeReport(directory, record);
  await writeRecord(directory, record);
  await cleanUp(session, record, await connectCluster(session));
}
