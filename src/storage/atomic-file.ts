import { closeSync, fsyncSync, mkdirSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { mkdir, open, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { getTemporaryPath } from './storage.ts';

export interface AtomicWriteOptions {
  /** False skips the two fsync calls, which take milliseconds. The write is then atomic, but a power failure may lose it. */
  flush?: boolean;
}

/**
 * Replaces `path` with the file that `create` writes to a temporary path, and creates its parent directories. A reader, or
 * the system after a power failure, finds the old content or the new. The new content is on disk when this resolves.
 */
export async function createFileAtomically(
  path: string,
  create: (temporaryPath: string) => Promise<void>,
  { flush = true }: AtomicWriteOptions = {},
): Promise<void> {
  const temporaryPath = getTemporaryPath(resolve(path));
  await mkdir(dirname(path), { recursive: true });
  try {
    await create(temporaryPath);
    if (flush) await syncPath(temporaryPath);
    await rename(temporaryPath, path);
  } catch (error) {
    await rm(temporaryPath, { force: true });
    throw error;
  }
  if (flush) await syncPath(dirname(path));
}

/** Writes `content` to `path` with the guarantees of `createFileAtomically`. */
export function writeFileAtomically(
  path: string,
  content: string | Uint8Array | AsyncIterable<Uint8Array>,
  options?: AtomicWriteOptions,
): Promise<void> {
  return createFileAtomically(path, (temporaryPath) => writeFile(temporaryPath, content), options);
}

/** The synchronous form, for small files. The file has the permissions `mode` from its creation. */
export function writeFileAtomicallySync(path: string, content: string, mode = 0o644): void {
  const temporaryPath = getTemporaryPath(resolve(path));
  mkdirSync(dirname(path), { recursive: true });
  try {
    writeFileSync(temporaryPath, content, { mode, flush: true });
    renameSync(temporaryPath, path);
  } catch (error) {
    rmSync(temporaryPath, { force: true });
    throw error;
  }
  using cleanup = new DisposableStack();
  fsyncSync(cleanup.adopt(openSync(dirname(path), 'r'), closeSync));
}

/** Flushes a file's content, or a directory's entries, to disk. */
export async function syncPath(path: string): Promise<void> {
  await using handle = await open(path, 'r');
  await handle.sync();
}

/** Flushes a directory and everything under it to disk. */
export async function syncTree(directory: string): Promise<void> {
  const entries = await readdir(directory, { recursive: true });
  await Promise.all(['.', ...entries].map((entry) => syncPath(join(directory, entry))));
}
