import { basename } from 'node:path/posix';
import { RunError } from '../../support/errors.ts';
import { mapConcurrently } from '../../support/map-concurrently.ts';
import { type CopyRequest, findCopy, getCopyDigest } from '../copy-cache.ts';
import type { Entry } from '../storage.ts';
import { ensureCapacity } from './capacity.ts';
import { getCacheDirectory, listCachedFiles, type UploadCacheOptions } from './layout.ts';

/** Writes the copies that the upload cache lacks, and returns each one's data file. The caller has leased them. */
export async function storeCopies(
  options: UploadCacheOptions,
  requests: readonly CopyRequest[],
  onProgress?: (done: number) => void,
): Promise<Entry[]> {
  const { hdfs } = options;
  const distinct = new Map(requests.map((request) => [getCopyDigest(request), request]));
  const stored = await listCachedFiles(options);
  const copies = new Map<string, Entry>();
  await mapConcurrently(
    stored.filter(({ digest }) => distinct.has(digest)),
    async ({ path, digest, bytes }) => {
      const copy = await findCopy(hdfs, path);
      if (copy?.bytes === bytes) copies.set(digest, copy);
      else await hdfs.remove(path);
    },
  );

  const missing = [...distinct].filter(([digest]) => !copies.has(digest));
  if (missing.length > 0) {
    await ensureCapacity(
      options,
      stored,
      missing.map(([, { estimatedBytes }]) => ({ bytes: estimatedBytes })),
    );
    onProgress?.(0);
  }
  await mapConcurrently(missing, async ([digest, request]) => {
    copies.set(digest, await storeCopy(options, request, digest));
    onProgress?.(copies.size / distinct.size);
  });
  return requests.map((request) => copies.get(getCopyDigest(request)) as Entry);
}

/** One rename commits the copy's directory. If another run has committed the same copy, that one remains. */
async function storeCopy(options: UploadCacheOptions, request: CopyRequest, digest: string): Promise<Entry> {
  const { hdfs, root, scratch } = options;
  const written = `${scratch}/copy-${digest}`;
  await request.write(hdfs, written);
  const { bytes } = (await findCopy(hdfs, written)) as Entry;
  const directory = getCacheDirectory(options, { file: request.name, bytes, digest });
  const staged = `${scratch}/${basename(directory)}`;
  await hdfs.makeDirectory(`${root}/lake`);
  await hdfs.rename(written, staged);
  if (!(await hdfs.rename(staged, `${root}/lake`))) await hdfs.remove(staged);
  const copy = await findCopy(hdfs, directory);
  if (!copy) throw new RunError(`HDFS could not rename ${staged} to ${directory}.`);
  return copy;
}
