import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createDirectory } from '../../../support/cli.ts';
import { hdfs, hdfsRoot } from '../../../support/yarn.ts';
import { findFilesWithIds } from './support.ts';

/** The files with an erased id: those under `root` in HDFS, then those in `outputDirectory`. */
export async function findStoredIds(root, outputDirectory) {
  const copy = createDirectory();
  await downloadTree(root, copy);
  return [...(await findFilesWithIds(copy)), ...(await findFilesWithIds(outputDirectory))];
}

async function downloadTree(directory, destination) {
  for (const { path, isDirectory } of await hdfs.list(directory)) {
    const name = path
      .slice(hdfsRoot.length + 1)
      .replaceAll('/', ':')
      .replaceAll('=', '-');
    if (isDirectory) await downloadTree(path, destination);
    else writeFileSync(join(destination, name), await hdfs.read(path));
  }
}
