import { dirname } from 'node:path/posix';
import pLimit from 'p-limit';
import { RunError } from '../../support/errors.ts';
import { mapConcurrently } from '../../support/map-concurrently.ts';
import { sumBy } from '../../support/sum.ts';
import { type CopyCache, getCopyDigest, getCopyPath } from '../copy-cache.ts';
import { ensureCapacity, evictFiles } from './capacity.ts';
import { storeCopies } from './copies.ts';
import { assertUnchanged, type FileIdentity, identifyFile } from './identity.ts';
import {
  getCacheDirectory,
  listCachedFiles,
  parseDigest,
  readLeasedDigests,
  type UploadCacheOptions,
  writeLease,
} from './layout.ts';

/** Files in HDFS that all runs share: local files, stored once for each content, and copies, stored once for each key. */
export interface UploadCache extends CopyCache {
  /** Uploads the files that are not cached, and returns each one's HDFS path, which is valid while the owner's lease exists. */
  ingest(files: readonly string[], onProgress?: (done: number) => void): Promise<string[]>;
  /** Sets the persistent lease named `lease` to exactly these ingested paths. */
  retain(lease: string, paths: readonly string[]): Promise<void>;
  /** Ends the owner's lease, and evicts every file that has no other. Returns the number of files that remain. */
  purge(): Promise<number>;
}

/** Opens the upload cache for one run. */
export function openUploadCache(options: UploadCacheOptions): UploadCache {
  const { hdfs, scratch } = options;
  const leasedDigests = new Set<string>();
  const serialize = pLimit(1);

  /** The lease is written before the cache is listed, so that no other run can evict a listed file. */
  function addToLease(digests: string[]): Promise<void> {
    for (const digest of digests) leasedDigests.add(digest);
    return writeLease(options, options.owner, leasedDigests);
  }

  async function ingest(files: readonly string[], onProgress?: (done: number) => void): Promise<string[]> {
    if (files.length === 0) return [];
    const identities = await mapConcurrently(files, (file) => identifyFile(file, options.cache));
    const distinct = [...new Map(identities.map((identity) => [identity.digest, identity])).values()];
    await addToLease(distinct.map(({ digest }) => digest));

    const stored = await listCachedFiles(options);
    const directories = new Map(stored.map(({ digest, path }) => [digest, path]));
    const getCachedPath = (file: FileIdentity) =>
      getCopyPath(directories.get(file.digest) ?? getCacheDirectory(options, file), file.gzipped);
    const sizes = await mapConcurrently(distinct, async (file) => (await hdfs.stat(getCachedPath(file)))?.bytes);
    const missing = distinct.filter((file, index) => sizes[index] !== file.bytes);
    if (missing.length > 0) await ensureCapacity(options, stored, missing);

    const totalBytes = sumBy(missing, (file) => file.bytes) || 1;
    let sentBytes = 0;
    await mapConcurrently(missing, async (file) => {
      let previousBytes = 0;
      const onSent = (bytes: number) => {
        sentBytes += bytes - previousBytes;
        previousBytes = bytes;
        onProgress?.(sentBytes / totalBytes);
      };
      onSent(0);
      await storeFile(file, getCachedPath(file), onSent);
      onSent(file.bytes);
    });
    const paths = new Map(distinct.map((file) => [file.digest, getCachedPath(file)]));
    return identities.map(({ digest }) => paths.get(digest) as string);
  }

  async function storeFile(file: FileIdentity, path: string, onSent: (bytes: number) => void): Promise<void> {
    const stagedPath = `${scratch}/upload-${file.digest}`;
    // A file that changes also fails verification, and the change is the cause to report.
    await hdfs.upload(file.file, stagedPath, onSent).finally(() => assertUnchanged(file));
    await hdfs.makeDirectory(dirname(path));
    // An existing file is either another run's copy, which may be in use, or a truncated one.
    while (!(await hdfs.rename(stagedPath, path))) {
      const existing = await hdfs.stat(path);
      if (existing?.bytes === file.bytes) return hdfs.remove(stagedPath);
      if (!existing) throw new RunError(`HDFS could not rename ${stagedPath} to ${path}.`);
      await hdfs.remove(path);
    }
  }

  async function purge(): Promise<number> {
    leasedDigests.clear();
    await writeLease(options, options.owner, leasedDigests);
    const leased = await readLeasedDigests(options);
    const unused = (await listCachedFiles(options)).filter(({ digest }) => !leased.has(digest));
    await evictFiles(options, unused);
    return (await listCachedFiles(options)).length;
  }

  return {
    purge: () => serialize(purge),
    ingest: (files, onProgress) => serialize(() => ingest(files, onProgress)),
    storage: hdfs,
    getCopies: (requests, onProgress) =>
      serialize(async () => {
        if (requests.length === 0) return [];
        await addToLease(requests.map(getCopyDigest));
        return storeCopies(options, requests, onProgress);
      }),
    retain: (lease, paths) => writeLease(options, lease, new Set(paths.map((path) => parseDigest(dirname(path))))),
  };
}
