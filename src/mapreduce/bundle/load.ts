import { existsSync, readdirSync, statSync } from 'node:fs';
import { cp, mkdtempDisposable } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { InputError } from '../../support/errors.ts';
import { getBuiltInJobBundle } from '../built-in.ts';
import { bundleJob, type JobSource } from './bundle-job.ts';

/** A user's job file, which must exist. */
export function getJobSource(file: string): JobSource {
  if (isFile(file)) return { file, root: dirname(resolve(file)) };
  throw new InputError(
    `${file} is not a job's file. The built-in jobs are ${readdirSync(getBuiltInJobBundle('')).join(', ')}.`,
  );
}

/** Whether an argument names a job that comes with Millrace. */
export function isBuiltIn(nameOrFile: string): boolean {
  return /^\w+$/.test(nameOrFile) && existsSync(getBuiltInJobBundle(nameOrFile));
}

/** The bundle of a built-in job, or of a user's file, which is built into `directory`, with the user's source files. */
export async function resolveBundle(
  nameOrFile: string,
  directory: string,
): Promise<{ bundle: string; sourceFiles: string[] }> {
  if (isBuiltIn(nameOrFile)) return { bundle: getBuiltInJobBundle(nameOrFile), sourceFiles: [] };
  return { bundle: directory, sourceFiles: await bundleJob(getJobSource(nameOrFile), directory) };
}

/** Builds a job for use elsewhere: as a directory, or as one executable. */
export async function buildJob(nameOrFile: string, path: string, standalone: boolean): Promise<void> {
  const existing = statSync(path, { throwIfNoEntry: false });
  if (existing && (existing.isDirectory() === standalone || resolve(path) === resolve(nameOrFile))) {
    throw new InputError(
      `${path} exists, and cannot be replaced by the ${standalone ? 'executable' : 'directory'}. Name another --output.`,
    );
  }
  if (!standalone) {
    if (isBuiltIn(nameOrFile)) await cp(getBuiltInJobBundle(nameOrFile), path, { recursive: true });
    else await bundleJob(getJobSource(nameOrFile), path);
    return;
  }
  await using scratch = await mkdtempDisposable(join(tmpdir(), 'millrace-'));
  const { buildStandalone } = await import('./standalone.ts');
  await buildStandalone((await resolveBundle(nameOrFile, scratch.path)).bundle, path);
}

/** Resolves side files to absolute paths. A missing file is an error before any task starts. */
export function locateSideFiles(sideFiles: Record<string, string>): Record<string, string> {
  const missing = Object.values(sideFiles).find((path) => !isFile(path));
  if (missing !== undefined) throw new InputError(`The side file ${missing} is missing, or not a file.`);
  return Object.fromEntries(Object.entries(sideFiles).map(([name, path]) => [name, resolve(path)]));
}

function isFile(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
}
