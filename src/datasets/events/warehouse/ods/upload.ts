// Puts input files in HDFS as Hive needs them: each alone in a directory.
import { mkdtempDisposable } from 'node:fs/promises';
import { join, posix } from 'node:path';
import type { Hadoop } from '../../../../engines/hadoop/hadoop.ts';
import { isRemoteAddress, parseLocation } from '../../../../storage/location.ts';
import { RunError } from '../../../../support/errors.ts';
import { convertEvents } from '../../compute/convert.ts';
import type { InputFile } from '../../input/plan.ts';
import type { WarehouseContext } from '../context.ts';
import { getWarehousePath } from '../paths.ts';

/** Returns a distinct directory for each of `files`, which holds it unchanged. With `retains` it stays as long as the run. */
export async function uploadFiles(
  { id, hadoop, scratch }: WarehouseContext,
  files: readonly InputFile[],
  retains: boolean,
): Promise<string[]> {
  const cachedPaths = await hadoop.ingest(files.map(({ path }) => path));
  if (retains) await hadoop.retain(getRetentionName(id), cachedPaths);
  const directories = new Set<string>();
  for (const cachedPath of cachedPaths) {
    let directory = posix.dirname(cachedPath);
    // Files of equal content share a cached path, and Hive reads a directory once however many partitions name it.
    if (directories.has(directory)) {
      const parent = retains ? getWarehousePath(hadoop, id) : await hadoop.scratch();
      directory = posix.join(parent, 'duplicate_files', crypto.randomUUID());
      await using workspace = await mkdtempDisposable(join(scratch, 'hive-'));
      await hadoop.hdfs.download(cachedPath, join(workspace.path, 'data'));
      await hadoop.hdfs.upload(join(workspace.path, 'data'), posix.join(directory, posix.basename(cachedPath)));
    }
    directories.add(directory);
  }
  return [...directories];
}

/** Writes `files` to the HDFS directory `directory`, as the JSON lines of Millrace's parser. */
export async function uploadConvertedFiles(
  context: WarehouseContext,
  files: InputFile[],
  directory: string,
): Promise<void> {
  const { plan, hadoop, runner, scratch, signal } = context;
  await using workspace = await mkdtempDisposable(join(scratch, 'hive-'));
  const parts = await convertEvents({ plan, runner, files, scratch: workspace.path, signal });
  await hadoop.hdfs.makeDirectory(directory);
  for (const [index, part] of parts.entries()) {
    const path = `${directory}/part-${index}`;
    await (isRemoteAddress(part) ? movePath(hadoop, parseLocation(part).path, path) : hadoop.hdfs.upload(part, path));
  }
}

/** Renames a file or directory in HDFS, replacing any at `destination`. */
export async function movePath({ hdfs }: Hadoop, source: string, destination: string): Promise<void> {
  await hdfs.remove(destination);
  if (!(await hdfs.rename(source, destination)))
    throw new RunError(`HDFS could not rename ${source} to ${destination}.`);
}

/** Lets the upload cache evict a run's input files. */
export function releaseOdsFiles(hadoop: Hadoop, runId: string): Promise<void> {
  return hadoop.retain(getRetentionName(runId), []);
}

function getRetentionName(runId: string): string {
  return `ods-${runId}`;
}
