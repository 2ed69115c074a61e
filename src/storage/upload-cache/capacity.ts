import { basename } from 'node:path/posix';
import prettyBytes from 'pretty-bytes';
import { RunError } from '../../support/errors.ts';
import { sumBy } from '../../support/sum.ts';
import { type CachedFile, readLeasedDigests, type UploadCacheOptions } from './layout.ts';

/** The minimum size that a file counts as, so that `limitBytes` also bounds the number of files. */
const MIN_ACCOUNTED_BYTES = 1 << 20;

/** Evicts the oldest unleased files until `incoming` fits `limitBytes` and the free space. Throws if space is short. */
export async function ensureCapacity(
  options: UploadCacheOptions,
  stored: CachedFile[],
  incoming: { bytes: number }[],
): Promise<void> {
  const requiredBytes = sumBy(incoming, (file) => file.bytes);
  const freeBytes = await options.hdfs.freeBytes(options.root);
  let excessBytes = sumBy([...stored, ...incoming], getAccountedBytes) - options.limitBytes;
  let missingBytes = requiredBytes - freeBytes;
  if (excessBytes <= 0 && missingBytes <= 0) return;

  const leased = await readLeasedDigests(options);
  const unused = stored.filter(({ digest }) => !leased.has(digest)).sort((a, b) => a.modified - b.modified);
  const filesToEvict: CachedFile[] = [];
  for (const file of unused) {
    if (excessBytes <= 0 && missingBytes <= 0) break;
    filesToEvict.push(file);
    excessBytes -= getAccountedBytes(file);
    missingBytes -= file.bytes;
  }
  if (missingBytes > 0) {
    throw new RunError(`HDFS has ${prettyBytes(freeBytes)} free, and the input needs ${prettyBytes(requiredBytes)}.`);
  }
  if (filesToEvict.length > 0) await evictFiles(options, filesToEvict);
}

function getAccountedBytes({ bytes }: { bytes: number }): number {
  return Math.max(bytes, MIN_ACCOUNTED_BYTES);
}

/** Another run may lease a file concurrently, so files are first renamed, and restored if a second check finds a lease. */
export async function evictFiles(options: UploadCacheOptions, filesToEvict: CachedFile[]): Promise<void> {
  const { hdfs } = options;
  const evictedDirectory = `${options.scratch}/evicted`;
  await hdfs.makeDirectory(evictedDirectory);
  for (const { path } of filesToEvict) await hdfs.rename(path, evictedDirectory);
  const leased = await readLeasedDigests(options);
  for (const { path, digest } of filesToEvict) {
    if (leased.has(digest)) await hdfs.rename(`${evictedDirectory}/${basename(path)}`, `${options.root}/lake`);
  }
  await hdfs.remove(evictedDirectory);
}
