import { posix } from 'node:path';
import type { Hadoop } from '../../../engines/hadoop/hadoop.ts';
import { parseLocation, toHdfsAddress } from '../../../storage/location.ts';
import { RunError } from '../../../support/errors.ts';

/** A path in the HDFS directory of remote tables, which holds a directory per run. */
export function getTablesPath({ directory }: Hadoop, ...parts: string[]): string {
  return [directory, 'tables', ...parts].join('/');
}

/** The addresses of the part files in the directory at `address`, or undefined if that is missing. */
export async function listTableParts({ hdfs }: Hadoop, address: string): Promise<string[] | undefined> {
  const { path } = parseLocation(address);
  if (!(await hdfs.stat(path))) return undefined;
  const parts = (await hdfs.list(path)).filter((entry) => posix.basename(entry.path).startsWith('part-'));
  return parts.map((entry) => toHdfsAddress(entry.path));
}

/** Replaces the HDFS directory `to` with the directory of `parts`, or with an empty one if there are none. */
export async function moveParts(hadoop: Hadoop, parts: readonly string[], to: string): Promise<void> {
  if (parts.length > 0) return replaceDirectory(hadoop, posix.dirname(parseLocation(parts[0]).path), to);
  await hadoop.hdfs.remove(to);
  await hadoop.hdfs.makeDirectory(to);
}

/** Renames the HDFS directory `from` to `to`, after removing what was there. */
export async function replaceDirectory({ hdfs }: Hadoop, from: string, to: string): Promise<void> {
  await hdfs.remove(to);
  await hdfs.makeDirectory(posix.dirname(to));
  if (!(await hdfs.rename(from, to))) throw new RunError(`HDFS could not rename ${from} to ${to}.`);
}

/** Removes the remote tables of every run that is not in `keptRunIds`. */
export async function pruneRemoteTables(hadoop: Hadoop, keptRunIds: ReadonlySet<string>): Promise<void> {
  for (const { path } of await hadoop.hdfs.list(getTablesPath(hadoop)))
    if (!keptRunIds.has(posix.basename(path))) await hadoop.hdfs.remove(path);
}
