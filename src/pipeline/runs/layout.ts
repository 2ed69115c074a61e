import { existsSync, lstatSync, readdirSync, readlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { getErrorCode, getErrorMessage, InputError, RunError } from '../../support/errors.ts';
import { acquireLock, type LockMode } from '../../support/lock.ts';
import type { CommandContext } from '../context.ts';

const RUN_ID = /^\d{8}_\d{6}_\d{3}$/;

/** The paths inside an output directory. */
export const outputPaths = {
  /** A link to the published run's directory. */
  latest: (outputDirectory: string) => join(outputDirectory, 'latest'),
  run: (outputDirectory: string, id = '') => join(outputDirectory, 'runs', id),
  scratch: (outputDirectory: string, id = '') => join(outputDirectory, '.state', 'scratch', id),
  /** Files that are rebuilt if they are missing. */
  cache: (outputDirectory: string, name: string) => join(outputDirectory, '.state', 'cache', name),
  /** What earlier runs computed, for the next to reuse. */
  store: (outputDirectory: string) => join(outputDirectory, '.state', 'store'),
  /** The records of pruned runs. */
  history: (outputDirectory: string) => join(outputDirectory, '.state', 'history'),
  targets: (outputDirectory: string) => join(outputDirectory, '.state', 'followers.json'),
  lock: (outputDirectory: string) => join(outputDirectory, '.state', 'lock'),
  /** A lock between the processes that run the stages of one run concurrently. */
  namedLock: (outputDirectory: string, name: string) => join(outputDirectory, '.state', 'locks', name),
  nextLatest: (outputDirectory: string) => join(outputDirectory, '.state', 'next-latest'),
};

/** The directory of a verifier's tables, inside a run's directory. */
export function getVerifierDirectory(directory: string, verifier: string): string {
  return join(directory, 'engines', verifier);
}

/** Locks the output directory, waiting if necessary. Whoever starts, publishes or removes a run holds it exclusively. */
export async function lockOutputDirectory(
  { outputDirectory, progress, signal }: CommandContext,
  mode?: LockMode,
): Promise<Disposable> {
  try {
    const onWait = () => progress.log(`Waiting for another run in ${outputDirectory} to end.`);
    return await acquireLock(outputPaths.lock(outputDirectory), { signal, onWait, mode });
  } catch (error) {
    signal.throwIfAborted();
    if (getErrorCode(error) === 'ENOTDIR')
      throw new InputError(`The output directory ${outputDirectory} is a file, or lies under one.`);
    throw new RunError(`Cannot write in ${outputDirectory}: ${getErrorMessage(error)}`);
  }
}

/** A run's id is its start in UTC, to the millisecond, so ids sort by time. */
export function formatRunId(start: Date): string {
  return start.toISOString().replace(/[-:Z]/g, '').replace(/[T.]/g, '_');
}

/** The run ids among a directory's entries, newest first. Other entries are never modified. */
export function listRunIds(directory: string): string[] {
  const names = existsSync(directory) ? readdirSync(directory) : [];
  return names
    .filter((name) => RUN_ID.test(name))
    .sort()
    .reverse();
}

/** The published run's id, if there is one. */
export function getLatestRunId(outputDirectory: string): string | undefined {
  const link = outputPaths.latest(outputDirectory);
  const entry = lstatSync(link, { throwIfNoEntry: false });
  if (!entry) return undefined;
  const id = entry.isSymbolicLink() ? basename(readlinkSync(link)) : '';
  if (!RUN_ID.test(id)) throw new InputError(`${link} is not a link to a run. Move it away, or choose another --out.`);
  return existsSync(outputPaths.run(outputDirectory, id)) ? id : undefined;
}
