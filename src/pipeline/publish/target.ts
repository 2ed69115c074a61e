import type { Hadoop } from '../../engines/hadoop/hadoop.ts';
import type { CommandContext } from '../context.ts';
import type { RunRecord } from '../runs/record.ts';

/** The run that `latest` links to. */
export interface PublishedRun extends Pick<RunRecord, 'id' | 'dataSets'> {
  directory: string;
}

export interface PublishTargetContext extends Pick<CommandContext, 'config' | 'outputDirectory' | 'signal'> {
  hadoop: Hadoop;
}

/**
 * A copy or view of the published run on the cluster. It is updated after each swap of `latest`, under the output
 * directory's lock. If the update fails or is interrupted, the next command on the cluster repeats it.
 */
export interface PublishTarget {
  /** For messages, and its key in `.state/followers.json`. */
  name: string;
  /** If this returns false, as on a cluster without the target's service, the target is not updated. */
  applies?(context: PublishTargetContext): boolean | Promise<boolean>;
  /** Makes the target show this run. It is idempotent. */
  sync(context: PublishTargetContext, published: PublishedRun): Promise<void>;
  /** Removes the data of every run that is not in `keep`. It is called last, and after failed runs too. */
  prune?(context: PublishTargetContext, keep: ReadonlySet<string>): Promise<void>;
  /** Removes every stored copy of every run. It is idempotent. The next `sync` restores what it can from local files. */
  purge?(context: PublishTargetContext): Promise<void>;
  /** Called instead of `sync` after a run that published nothing. */
  recordRuns?(context: PublishTargetContext): Promise<void>;
}
