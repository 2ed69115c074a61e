import type { Hadoop } from '../../engines/hadoop/hadoop.ts';
import { getErrorMessage, RunError } from '../../support/errors.ts';
import { createLakeTarget } from '../lake/target.ts';
import type { Session } from '../request.ts';
import { isOutOfSync, purgeTarget, syncTarget } from './sync-target.ts';
import type { PublishTarget } from './target.ts';

/** The targets that are not known to show the published run. */
export function listOutOfSyncTargets(session: Session): PublishTarget[] {
  return listTargets(session).filter((target) => isOutOfSync(session.outputDirectory, target));
}

/** Updates `targets` to the published run, and returns a message for each failure. The caller holds the lock. */
export async function syncTargets(session: Session, hadoop: Hadoop, targets = listTargets(session)): Promise<string[]> {
  const { config, outputDirectory, signal, progress } = session;
  const failures = targets.map(async (target) => {
    progress.update(target.name);
    try {
      await syncTarget({ config, outputDirectory, signal, hadoop }, target);
      return [];
    } catch (error) {
      return `Could not update ${target.name} to the published run, so the next command tries again: ${getErrorMessage(error)}`;
    } finally {
      progress.end(target.name);
    }
  });
  return (await Promise.all(failures)).flat();
}

/** Updates the targets that are out of sync, and throws if one fails. The caller holds the lock. */
export async function syncTargetsOrThrow(session: Session, hadoop: Hadoop): Promise<void> {
  const failures = await syncTargets(session, hadoop, listOutOfSyncTargets(session));
  if (failures.length > 0) throw new RunError(failures.join('\n'));
}

/** Replaces the targets' data after the kept runs' files were rewritten, and throws if one fails. The caller holds the lock. */
export async function rebuildTargets(session: Session, hadoop: Hadoop): Promise<void> {
  for (const target of listTargets(session)) await purgeTarget({ ...session, hadoop }, target);
  const failures = await syncTargets(session, hadoop);
  if (failures.length > 0) throw new RunError(failures.join('\n'));
}

function listTargets({ datasets }: Session): PublishTarget[] {
  return [...datasets.flatMap(({ publishTargets = [] }) => publishTargets), createLakeTarget(datasets)];
}
