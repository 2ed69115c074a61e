import { existsSync, realpathSync, statSync } from 'node:fs';
import { createFileAtomically } from '../../storage/atomic-file.ts';
import { InputError } from '../../support/errors.ts';

/** Creates the file that `--output` names, atomically. It replaces only a regular file, and follows a link to one. */
export async function createOutputFile(path: string, create: (temporaryPath: string) => Promise<void>): Promise<void> {
  if (path === '' || path.endsWith('/') || statSync(path, { throwIfNoEntry: false })?.isFile() === false)
    throw new InputError(`--output "${path}" is not the path of a regular file.`);
  await createFileAtomically(existsSync(path) ? realpathSync(path) : path, create);
}
