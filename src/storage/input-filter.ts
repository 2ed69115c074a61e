import { existsSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import type { ExcludePatterns } from './exclude-patterns.ts';
import type { EntryFilter } from './find-files.ts';
import { localFiles } from './local.ts';
import type { Entry } from './storage.ts';

const PROJECT_NAMES = new Set(['node_modules', 'millrace.yaml']);
const OUTPUT_NAMES = new Set(['runs', 'latest']);

/** Omits what a project keeps beside its data: `ownPaths`, `node_modules`, `millrace.yaml` and Millrace's output. */
export async function createProjectFilter(ownPaths: readonly string[]): Promise<EntryFilter> {
  const ownEntries = await Promise.all(ownPaths.map((path) => localFiles.stat(resolve(path))));
  const ownInodes = new Set(ownEntries.flatMap((entry) => entry?.inode ?? []));
  return ({ path, inode = '' }) => !(ownInodes.has(inode) || PROJECT_NAMES.has(basename(path)) || isRunOutput(path));
}

/** Whether `patterns` match a local file or directory that was found under the input directory `root`. */
export function isEntryExcluded(
  patterns: ExcludePatterns,
  { path, isDirectory }: Pick<Entry, 'path' | 'isDirectory'>,
  root: string,
): boolean {
  const otherForms = [path, relative(root, path), basename(path)];
  return patterns.matches({ relativePath: relative('.', path), otherForms }, isDirectory);
}

/** Whether `patterns` match the input `root` or a directory above it. A bare name counts only under the working directory. */
export function isRootExcluded(patterns: ExcludePatterns, root: string, isDirectory: boolean): boolean {
  return listAncestors(root).some((path) => {
    const relativePath = relative('.', path);
    const matchesByName = !/^(\.\.(\/|$)|$)/.test(relativePath) || (path === root && !isDirectory);
    const otherForms = matchesByName ? [path, basename(path)] : [path];
    return patterns.matches({ relativePath, otherForms }, isDirectory || path !== root);
  });
}

/** Whether `patterns` match a remote file's `address`, or a directory in it. */
export function isAddressExcluded(patterns: ExcludePatterns, address: string): boolean {
  return listAncestors(address).some((path) =>
    patterns.matches({ relativePath: path, otherForms: [basename(path)] }, path !== address),
  );
}

/** Only the entries that Millrace writes are omitted, because an output directory may hold the user's files too. */
function isRunOutput(path: string): boolean {
  return OUTPUT_NAMES.has(basename(path)) && existsSync(join(dirname(path), '.state', 'lock'));
}

/** `path` and the directories above it. */
function listAncestors(path: string): string[] {
  return ['/', '.'].includes(dirname(path)) ? [path] : [path, ...listAncestors(dirname(path))];
}
