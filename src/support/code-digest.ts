import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { getPackagePath } from './package-root.ts';

const CODE_FILE = /\.(mjs|java|sql|eta|py|ya?ml)$/;
const NOT_CODE = /^(\.|types$|target$|logs$|__pycache__$)/;

/** The digest of `dist/`, which the build writes last. */
export const BUILD_DIGEST_FILE = getPackagePath('dist/.built');

/** A digest of the code files in those of `directories` that exist. */
export function hashCodeFiles(directories: string[]): string {
  const digest = createHash('sha1');
  for (const file of directories.filter(existsSync).flatMap(listCodeFiles)) digest.update(readFileSync(file));
  return digest.digest('hex');
}

function listCodeFiles(directory: string): string[] {
  const entries = readdirSync(directory, { withFileTypes: true }).filter(({ name }) => !NOT_CODE.test(name));
  return entries.flatMap((entry) => {
    if (entry.isDirectory()) return listCodeFiles(join(directory, entry.name));
    return CODE_FILE.test(entry.name) ? join(directory, entry.name) : [];
  });
}
