import { join } from 'node:path';
import type { Hadoop } from '../../../engines/hadoop/hadoop.ts';
import { outputPaths } from '../../../pipeline/runs/layout.ts';
import { removeTree } from '../../../pipeline/runs/prune.ts';
import type { EventsRun } from '../compute/events-run.ts';

/** An output directory, and its cluster on the `hadoop` engine. */
export interface StoreLocation {
  outputDirectory: string;
  hadoop?: Hadoop;
}

/** A run of jobs that use the event store. */
export type StoreRun = EventsRun & Pick<StoreLocation, 'hadoop'>;

/** The committed store's manifest. */
export function getManifestPath(outputDirectory: string): string {
  return join(outputPaths.store(outputDirectory), 'manifest');
}

/** The manifest that a run leaves in its scratch directory, and commits if it publishes. */
export function getPendingManifestPath(scratch: string): string {
  return join(scratch, 'store-manifest');
}

/** Where a cluster keeps the rows of segments. */
export function getHdfsStoreDirectory({ directory }: Hadoop): string {
  return `${directory}/store`;
}

/** Removes the store, so that the next run reads all input. */
export async function removeEventStore({ outputDirectory, hadoop }: StoreLocation): Promise<void> {
  await removeTree(outputPaths.store(outputDirectory));
  await hadoop?.hdfs.remove(getHdfsStoreDirectory(hadoop));
}
