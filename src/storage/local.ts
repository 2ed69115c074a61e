import { createReadStream } from 'node:fs';
import { readdir, readFile, readlink, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { getErrorCode } from '../support/errors.ts';
import { writeFileAtomically } from './atomic-file.ts';
import { compareByPath, type Entry, type Storage } from './storage.ts';

/** The local file system. Symbolic links are followed. */
export const localFiles: Storage = {
  stat: getEntry,
  async list(directory) {
    const names = (await readdir(directory).catch(ignoreMissing)) ?? [];
    const entries = await Promise.all(names.map((name) => getEntry(join(directory, name))));
    return entries.filter((entry) => entry !== undefined).sort(compareByPath);
  },
  read: (path) => readFile(path),
  readRange: (path, start, end) => buffer(createReadStream(path, { start, end: end - 1, highWaterMark: 1 << 20 })),
  write: writeFileAtomically,
  writeStream: (path, open) => writeFileAtomically(path, open()),
  upload: copyFile,
  download: copyFile,
  remove: (path) => rm(path, { recursive: true, force: true }),
};

/** A file's bytes in 1 MiB chunks. The first read opens the file, so that the reader receives any error. */
export async function* readChunks(path: string): AsyncGenerator<Buffer> {
  yield* createReadStream(path, { highWaterMark: 1 << 20 });
}

function copyFile(source: string, destination: string): Promise<void> {
  return writeFileAtomically(destination, readChunks(source));
}

async function getEntry(path: string): Promise<Entry | undefined> {
  try {
    const stats = await stat(path, { bigint: true });
    const [bytes, modified] = [Number(stats.size), Number(stats.mtimeMs)];
    // The identity includes ctime because, unlike mtime, no tool can reset it.
    const identity = [stats.ino, stats.size, stats.mtimeNs, stats.ctimeNs].join(':');
    return { path, isDirectory: stats.isDirectory(), bytes, modified, identity, inode: `${stats.dev}:${stats.ino}` };
  } catch (error) {
    const code = getErrorCode(error) ?? '';
    if (!['ENOENT', 'ENOTDIR', 'ELOOP'].includes(code)) throw error;
    const linkError = await describeLinkError(path, code);
    return linkError ? { path, isDirectory: false, bytes: 0, modified: 0, linkError } : undefined;
  }
}

async function describeLinkError(path: string, code: string): Promise<string | undefined> {
  if (code === 'ELOOP') return 'it leads to a symbolic link loop';
  const target = await readlink(path).catch(() => undefined);
  return target && `it is a symbolic link to ${target}, which does not exist`;
}

function ignoreMissing(error: unknown): undefined {
  if (getErrorCode(error) !== 'ENOENT') throw error;
}
