import { rename, rm, symlink } from 'node:fs/promises';
import { relative } from 'node:path';
import { syncPath, syncTree } from '../../storage/atomic-file.ts';
import { outputPaths } from '../runs/layout.ts';

/** Commits a run by atomically replacing the link `latest`. Its files are flushed first, so a crash cannot expose a partial run. */
export async function swapLatest(outputDirectory: string, id: string): Promise<void> {
  const directory = outputPaths.run(outputDirectory, id);
  await Promise.all([syncTree(directory), syncPath(outputPaths.run(outputDirectory))]);
  // The link is relative, so that the output directory can be moved or copied.
  const link = outputPaths.nextLatest(outputDirectory);
  await rm(link, { force: true });
  await symlink(relative(outputDirectory, directory), link);
  await rename(link, outputPaths.latest(outputDirectory));
  await syncPath(outputDirectory);
}
