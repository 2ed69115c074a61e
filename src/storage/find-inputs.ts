import { createReadStream, createWriteStream, existsSync, realpathSync, statSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { InputError } from '../support/errors.ts';
import { ExcludePatterns } from './exclude-patterns.ts';
import { type EntryFilter, findFiles, getGlobRoot } from './find-files.ts';
import { createProjectFilter, isAddressExcluded, isEntryExcluded, isRootExcluded } from './input-filter.ts';
import { localFiles } from './local.ts';
import { isRemoteAddress } from './location.ts';
import type { RemoteFiles } from './remote-files.ts';
import type { Entry } from './storage.ts';

/** One input file. */
export interface FoundFile {
  /** The name to show in messages: a path, or a remote address. */
  name: string;
  /** A local path, or a remote address. */
  path: string;
  /** The path or remote address of the user's file, even if `path` becomes a working copy. A stream has none. */
  original?: string;
  bytes: number;
  /** Unix milliseconds. */
  modified: number;
  /** Of the original: see `Entry.identity`. */
  identity: string;
}

export interface FindInputsOptions {
  /** Files and directories that are never input when found under a directory or by a glob, such as the config file. */
  ownPaths?: readonly string[];
  /** Required if an input is a remote address. */
  remoteFiles?: Pick<RemoteFiles, 'find'>;
  /** Receives the patterns of `exclude` that matched nothing, if there are any. */
  onUnmatchedPatterns?(patterns: string[]): void;
}

/** The distinct files that paths, directories, globs, addresses and `-` name, less `exclude`. A stream is first saved in `scratch`. */
export async function findInputs(
  inputs: readonly string[],
  exclude: readonly string[],
  scratch: string,
  { ownPaths = [], remoteFiles, onUnmatchedPatterns }: FindInputsOptions = {},
): Promise<FoundFile[]> {
  const patterns = new ExcludePatterns(exclude);
  const projectFilter = await createProjectFilter(ownPaths);

  async function findInput(input: string, index: number): Promise<FoundFile[]> {
    if (remoteFiles && isRemoteAddress(input)) {
      const entries = (await remoteFiles.find(input)).filter(({ path }) => !isAddressExcluded(patterns, path));
      return entries.map((entry) => describeFile(entry.path, entry));
    }
    const path = resolve(input);
    const stats = existsSync(path) ? statSync(path) : undefined;
    if (input === '-' || (stats && !stats.isFile() && !stats.isDirectory())) {
      return [await saveStream(input, join(scratch, `stream-${index}`))];
    }
    return findLocalFiles(input, patterns, projectFilter);
  }

  const files = new Map<string, FoundFile>();
  for (const [index, input] of [...new Set(inputs)].entries()) {
    for (const file of await findInput(input, index))
      files.getOrInsert(isRemoteAddress(file.path) ? file.path : realpathSync.native(file.path), file);
  }
  if (files.size === 0)
    throw new InputError(`Every input file is left out by "exclude" in the config: ${exclude.join(', ')}`);
  if (patterns.listUnmatched().length > 0) onUnmatchedPatterns?.(patterns.listUnmatched());
  return [...files.values()];
}

async function findLocalFiles(input: string, patterns: ExcludePatterns, filter: EntryFilter): Promise<FoundFile[]> {
  const path = resolve(input);
  const exactEntry = await localFiles.stat(path);
  const root = exactEntry ? path : getGlobRoot(path);
  if (isRootExcluded(patterns, root, exactEntry?.isDirectory ?? root !== path)) return [];
  // A glob such as `*/latest/users.csv` asks for an entry by name, which `filter` would omit.
  const requestedNames = path.slice(root.length).split(sep);
  let hasExcludedEntry = false;
  const entries = await findFiles(localFiles, path, (entry) => {
    const isExcluded = isEntryExcluded(patterns, entry, root);
    hasExcludedEntry ||= isExcluded;
    return !isExcluded && (filter(entry) || requestedNames.some((name) => name && entry.path.endsWith(sep + name)));
  });
  if (entries.length === 0 && !hasExcludedEntry) {
    throw new InputError(
      exactEntry ? `The directory ${input} holds no files.` : `${input}: no such file or directory.`,
    );
  }
  return entries.map((entry) => describeFile(getDisplayName(entry.path), entry));
}

async function saveStream(input: string, path: string): Promise<FoundFile> {
  await pipeline(input === '-' ? process.stdin : createReadStream(input), createWriteStream(path));
  const file = describeFile(input === '-' ? 'standard input' : input, (await localFiles.stat(path)) as Entry);
  return { ...file, original: undefined };
}

function describeFile(name: string, { path, bytes, modified, identity }: Entry): FoundFile {
  return { name, path, original: path, bytes, modified, identity: identity as string };
}

function getDisplayName(path: string): string {
  const relativePath = relative('.', path);
  return relativePath.startsWith('..') ? path : relativePath;
}
