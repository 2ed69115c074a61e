import { hash } from 'node:crypto';
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeFileAtomically } from '../../storage/atomic-file.ts';
import { getPackagePath } from '../../support/package-root.ts';
import type { Software } from '../service.ts';

/** A copy of the package's files that match `pattern` in `source`, which services can read. A changed file changes its version. */
export function definePackageCopy(name: string, source: string, pattern: string): Software {
  const readFiles = (): [path: string, text: string][] =>
    globSync(pattern, { cwd: getPackagePath(source) })
      .sort()
      .map((path) => [path, readFileSync(getPackagePath(source, path), 'utf8')]);
  return {
    name,
    get version() {
      return hash('sha256', JSON.stringify(readFiles())).slice(0, 12);
    },
    async install(directory) {
      for (const [path, text] of readFiles()) await writeFileAtomically(join(directory, path), text, { flush: false });
    },
  };
}
