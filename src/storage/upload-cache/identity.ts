import { createHash, hash } from 'node:crypto';
import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { getErrorMessage, InputError } from '../../support/errors.ts';
import { localFiles, readChunks } from '../local.ts';
import { createChangedError } from '../remote-files.ts';

/** A local file and the digest of its content. */
export interface FileIdentity {
  file: string;
  /** Differs after any change to the file. */
  version: string;
  bytes: number;
  digest: string;
  gzipped: boolean;
}

/** Smaller files hash too quickly to be worth caching. */
const MIN_CACHED_BYTES = 1 << 20;
/** The coarsest timestamp resolution of a file system. A file newer than this can change and keep its timestamps. */
const TIMESTAMP_GRANULARITY_MS = 2000;

/** Hashes `file`, unless `cacheDirectory` has the digest of its current version. */
export async function identifyFile(file: string, cacheDirectory: string): Promise<FileIdentity> {
  const { version, bytes, isStable } = await getFileVersion(file);
  const digestFile = join(cacheDirectory, `digest-v1-${hash('sha256', version).slice(0, 32)}.json`);
  const isCacheable = isStable && bytes >= MIN_CACHED_BYTES;
  if (isCacheable && (await localFiles.stat(digestFile))) {
    return { file, version, bytes, ...JSON.parse(String(await localFiles.read(digestFile))) };
  }
  const sha = createHash('sha256');
  let gzipped: boolean | undefined;
  for await (const chunk of readChunks(file)) {
    gzipped ??= chunk[0] === 0x1f && chunk[1] === 0x8b;
    sha.update(chunk);
  }
  const content = { digest: sha.digest('hex').slice(0, 32), gzipped: gzipped === true };
  const identity = { file, version, bytes, ...content };
  await assertUnchanged(identity);
  if (isCacheable) await localFiles.write(digestFile, JSON.stringify(content));
  return identity;
}

/** Throws if the file has changed since it was identified. */
export async function assertUnchanged({ file, version }: FileIdentity): Promise<void> {
  if ((await getFileVersion(file)).version !== version) throw createChangedError(file);
}

async function getFileVersion(file: string): Promise<{ version: string; bytes: number; isStable: boolean }> {
  const stats = await stat(file, { bigint: true }).catch((error) => {
    throw new InputError(`Cannot read ${file}: ${getErrorMessage(error)}`);
  });
  if (!stats.isFile()) throw new InputError(`${file} is not a regular file.`);
  // The version includes ctime because, unlike mtime, no tool can reset it.
  const version = [stats.dev, stats.ino, stats.size, stats.mtimeNs, stats.ctimeNs].join(':');
  return {
    version,
    bytes: Number(stats.size),
    isStable: Date.now() - Number(stats.ctimeMs) > TIMESTAMP_GRANULARITY_MS,
  };
}
