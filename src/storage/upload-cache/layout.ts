// ROOT/lake/NAME.BYTES.DIGEST/data[.gz] is a stored file. ROOT/leases/OWNER lists the digests that one owner uses.
import { basename } from 'node:path/posix';
import type { Hdfs } from '../storage.ts';
import type { FileIdentity } from './identity.ts';

/** The location of an upload cache. */
export interface UploadCacheLayout {
  hdfs: Hdfs;
  root: string;
}

/** The directory of one stored file. */
export interface CachedFile {
  path: string;
  digest: string;
  bytes: number;
  modified: number;
}

const LEASE_FORMAT = 1;

/** The directory for a file that is not yet stored. Its name is safe in a glob, a URI and SQL. */
export function getCacheDirectory(
  { root }: UploadCacheLayout,
  { file, bytes, digest }: Pick<FileIdentity, 'file' | 'bytes' | 'digest'>,
): string {
  const name = basename(file).replace(/^[^a-z0-9]|[^\w-]/gi, '-');
  return `${root}/lake/${name.slice(0, 80)}.${bytes}.${digest}`;
}

/** The digest of the file in a directory of the cache. */
export function parseDigest(directory: string): string {
  return directory.slice(directory.lastIndexOf('.') + 1);
}

/** The cached files, from one listing. Other entries of the directory are ignored. */
export async function listCachedFiles({ hdfs, root }: UploadCacheLayout): Promise<CachedFile[]> {
  return (await hdfs.list(`${root}/lake`)).flatMap(({ path, modified }) => {
    const bytes = /\.(\d+)\.[0-9a-f]{32}$/.exec(path)?.[1];
    return bytes ? [{ path, modified, bytes: Number(bytes), digest: parseDigest(path) }] : [];
  });
}

/** The directory of the leases, each named after its owner. */
export function getLeaseDirectory(root: string): string {
  return `${root}/leases`;
}

/** Replaces the lease of `owner`, or removes it if `digests` is empty. */
export function writeLease(
  { hdfs, root }: UploadCacheLayout,
  owner: string,
  digests: ReadonlySet<string>,
): Promise<void> {
  const path = `${getLeaseDirectory(root)}/${owner}`;
  if (digests.size === 0) return hdfs.remove(path);
  return hdfs.write(path, JSON.stringify({ format: LEASE_FORMAT, digests: [...digests] }));
}

/** The digests in all leases. */
export async function readLeasedDigests({ hdfs, root }: UploadCacheLayout): Promise<Set<string>> {
  const leased = new Set<string>();
  for (const { path } of await hdfs.list(getLeaseDirectory(root))) {
    if (basename(path).startsWith('.')) continue;
    // Its owner may be replacing or removing it concurrently.
    const lease = await hdfs.read(path).catch(async () => (await hdfs.stat(path)) && hdfs.read(path));
    for (const digest of lease ? JSON.parse(String(lease)).digests : []) leased.add(digest);
  }
  return leased;
}

export interface UploadCacheOptions extends UploadCacheLayout {
  /** The name of this run's lease. */
  owner: string;
  /** This run's temporary directory in HDFS. */
  scratch: string;
  /** Above this total size, the oldest files that have no lease are evicted. */
  limitBytes: number;
  /** A local directory for digests. */
  cache: string;
}
