import { basename, matchesGlob } from 'node:path/posix';
import { InputError } from '../support/errors.ts';
import type { Entry, Storage } from './storage.ts';
import { rejectEnclosingTable, rejectTable } from './table-formats.ts';

/** Returns false for a file to omit, or for a directory not to enter. */
export type EntryFilter = (entry: Entry) => boolean;

/**
 * The files that `path` names: itself, those under a directory, or a glob's matches. As in Hadoop, a listing omits names that
 * start with `_` or `.`. A broken symbolic link and a Delta, Iceberg or Hudi table are errors, unless `filter` omits them.
 */
export async function findFiles(storage: Storage, path: string, filter: EntryFilter = () => true): Promise<Entry[]> {
  const exactEntry = await storage.stat(path);
  if (exactEntry && !exactEntry.isDirectory) return [assertReadable(exactEntry)];
  const root = exactEntry ? path : getGlobRoot(path);
  if (!exactEntry && root === path) return [];
  const isSelected: EntryFilter = (entry) =>
    !/^[._]/.test(basename(entry.path)) && (exactEntry !== undefined || mayMatchGlob(entry, path)) && filter(entry);

  async function listFiles(directory: string, ancestors: Entry[]): Promise<Entry[]> {
    const entries = await storage.list(directory);
    const files: Entry[][] = [];
    for (const entry of entries.filter(isSelected)) {
      assertNoLoop(entry, ancestors);
      files.push(entry.isDirectory ? await listFiles(entry.path, [...ancestors, entry]) : [assertReadable(entry)]);
    }
    if (files.some(({ length }) => length > 0)) await rejectTable(storage, directory, entries);
    return files.flat();
  }

  await rejectEnclosingTable(storage, root);
  return listFiles(root, exactEntry ? [exactEntry] : []);
}

/** The directory before the first wildcard of an absolute path, or the path itself if it has none. */
export function getGlobRoot(path: string): string {
  return path.replace(/\/[^/]*[*?[{].*/s, '') || '/';
}

/** Whether a file matches `glob`, or a directory matches as many segments of it as the directory's path has. */
function mayMatchGlob({ path, isDirectory }: Entry, glob: string): boolean {
  const segments = glob.split('/');
  const maxDepth = segments.includes('**') ? segments.indexOf('**') + 1 : segments.length;
  const prefix = isDirectory ? segments.slice(0, Math.min(path.split(/\/+/).length, maxDepth)).join('/') : glob;
  return matchesGlob(path, prefix) || matchesGlob(path, `${prefix}/**`);
}

function assertReadable(entry: Entry): Entry {
  if (entry.linkError) throw new InputError(`Cannot read ${entry.path}: ${entry.linkError}.`);
  return entry;
}

function assertNoLoop({ path, inode }: Entry, ancestors: Entry[]): void {
  const ancestor = inode && ancestors.find((candidate) => candidate.inode === inode);
  if (ancestor) throw new InputError(`Cannot read ${path}: a symbolic link loop leads back to ${ancestor.path}.`);
}
