import { hash } from 'node:crypto';
import { mkdir, readdir, rename, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { mapConcurrently } from '../support/map-concurrently.ts';
import { assertFreeSpace } from './free-space.ts';
import { localFiles } from './local.ts';
import { type Entry, getTemporaryPath, type Storage } from './storage.ts';

/** A file that is derived from an input file, such as a download or a conversion. */
export interface CopyRequest {
  /** All that determines the content. */
  key: readonly unknown[];
  /** The input file's name. */
  name: string;
  estimatedBytes: number;
  /** Writes the copy at `getCopyPath(directory)`. Any other file that it writes there has a name that starts with `_`. */
  write(storage: Storage, directory: string): Promise<void>;
}

/** Stores each copy once for its key. */
export interface CopyCache {
  storage: Storage;
  /** Writes the copies that are missing, and returns the data file of each. */
  getCopies(requests: readonly CopyRequest[], onProgress?: (done: number) => void): Promise<Entry[]>;
}

/** The path of the data file in a copy's directory. Hive detects gzip by the extension. */
export function getCopyPath(directory: string, isGzipped = false): string {
  return `${directory}/data${isGzipped ? '.gz' : ''}`;
}

/** The data file in a copy's directory, if there is one. */
export async function findCopy(storage: Storage, directory: string): Promise<Entry | undefined> {
  return (await storage.list(directory)).find(({ path }) => /\/data(\.gz)?$/.test(path));
}

/** The digest that identifies a copy in a cache. */
export function getCopyDigest({ key }: Pick<CopyRequest, 'key'>): string {
  return hash('sha256', JSON.stringify(key)).slice(0, 32);
}

/** A cache in a local directory that holds only the copies of its last call. */
export function openLocalCopyCache(root: string): CopyCache {
  async function writeCopy(request: CopyRequest, directory: string): Promise<void> {
    const staged = getTemporaryPath(directory);
    await request.write(localFiles, staged);
    await rm(directory, { recursive: true, force: true });
    await rename(staged, directory);
  }
  return {
    storage: localFiles,
    async getCopies(requests) {
      if (requests.length === 0) return localFiles.remove(root).then(() => []);
      const directories = requests.map((request) => join(root, getCopyDigest(request)));
      const names = new Set(directories.map((directory) => basename(directory)));
      await mkdir(root, { recursive: true });
      for (const name of await readdir(root)) if (!names.has(name)) await localFiles.remove(join(root, name));
      const findAll = () => mapConcurrently(directories, (directory) => findCopy(localFiles, directory));
      const stored = await findAll();
      const missing = requests.flatMap((request, index) => (stored[index] ? [] : { ...request, index }));
      await assertFreeSpace(
        root,
        missing.map(({ name, estimatedBytes: bytes }) => ({ name, bytes })),
      );
      await mapConcurrently(missing, (request) => writeCopy(request, directories[request.index]));
      return (await findAll()) as Entry[];
    },
  };
}
