import type { Hadoop } from '../../../engines/hadoop/hadoop.ts';
import { outputPaths } from '../../../pipeline/runs/layout.ts';
import { removeTree } from '../../../pipeline/runs/prune.ts';

/** Removes the cached copies of raw input. Returns the number of files in the upload cache that are still leased. */
export async function removeInputCopies(outputDirectory: string, hadoop?: Hadoop): Promise<number> {
  await removeTree(outputPaths.cache(outputDirectory, 'inputs'));
  return (await hadoop?.purgeUploads()) ?? 0;
}
