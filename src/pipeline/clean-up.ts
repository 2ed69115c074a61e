import type { Hadoop } from '../engines/hadoop/hadoop.ts';
import { getErrorMessage } from '../support/errors.ts';
import { syncTargets } from './publish/sync-targets.ts';
import type { Session } from './request.ts';
import { outputPaths } from './runs/layout.ts';
import { pruneRuns, removeTree } from './runs/prune.ts';
import type { RunRecord } from './runs/record.ts';

/** Removes temporary files and old runs, and updates the publish targets. Errors are logged: the next command retries. */
export async function cleanUp(session: Session, { id, verdict }: RunRecord, hadoop?: Hadoop): Promise<void> {
  const { outputDirectory, config, signal, progress } = session;
  const logError = (error: unknown) => progress.log(`Could not clean up: ${getErrorMessage(error)}`);
  try {
    await using _connection = hadoop;
    const scratch = outputPaths.scratch(outputDirectory, id);
    for (const dataset of verdict === 'passed' ? session.datasets : [])
      await dataset.commit?.({ ...session, scratch, hadoop }).catch(logError);
    if (verdict === 'passed' || verdict === 'failed') await removeTree(scratch);
    await pruneRuns(outputDirectory, config.keep, id);
    if (signal.aborted || verdict === 'stopped') return;
    for (const failure of hadoop ? await syncTargets(session, hadoop) : []) progress.log(failure);
    for (const dataset of session.datasets) await dataset.cleanUp?.(session, hadoop);
    // A run whose input is unchanged starts no job.
    await hadoop?.removeStaleSessions();
  } catch (error) {
    logError(error);
  }
}
