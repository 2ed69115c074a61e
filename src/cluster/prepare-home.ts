import { mkdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, RunError } from '../support/errors.ts';

/** Creates the home, and the directories that only its owner writes to. */
export function prepareHome(home: string): void {
  if (process.platform !== 'linux') throw new RunError('The cluster runs on Linux only. The local engine needs none.');
  // Under root, the services' account has to read the programs and settings. The home's own mode excludes other accounts.
  process.umask(0o022);
  mkdirSync(home, { recursive: true });
  if (statSync(home).uid !== process.getuid?.()) {
    throw new InputError(`${home} belongs to another user. Set MILLRACE_HOME to a directory of your own.`);
  }
  for (const directory of ['conf', 'overrides', 'software']) mkdirSync(join(home, directory), { recursive: true });
  for (const directory of ['data', 'logs', 'run', 'secrets']) {
    mkdirSync(join(home, directory), { recursive: true, mode: 0o700 });
  }
}
