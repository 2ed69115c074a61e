import { existsSync } from 'node:fs';
import { mkdir, symlink, writeFile } from 'node:fs/promises';
import { findPackageJSON } from 'node:module';
import { basename, dirname, join, resolve } from 'node:path';
import { Eta } from 'eta';
import { checkName } from '../../mapreduce/task/check-job.ts';
import { InputError } from '../../support/errors.ts';
import { getPackagePath } from '../../support/package-root.ts';

/**
 * Writes a new job and its test, and whatever their directory lacks for an editor's types and for the test to run.
 * Returns the paths that it created, those two first. It replaces nothing.
 */
export async function scaffoldJob(nameOrFile: string): Promise<string[]> {
  const stem = nameOrFile.replace(/\.ts$/, '');
  checkName(basename(stem));
  const [jobFile, testFile] = [`${stem}.ts`, `${stem}.test.ts`];
  const existing = [jobFile, testFile].find((file) => existsSync(file));
  if (existing) throw new InputError(`${existing} exists already.`);

  const directory = dirname(stem);
  const packages = {
    millrace: resolve(getPackagePath()),
    '@types/node': dirname(findPackageJSON('@types/node', getPackagePath('package.json')) as string),
  };
  const templates = new Eta({ views: getPackagePath('templates/job'), autoEscape: false, autoTrim: false });
  const values = { name: basename(stem).replaceAll('-', '_'), file: basename(jobFile), packages };
  const created: string[] = [];
  const writeTemplate = async (template: string, path: string): Promise<void> => {
    await writeFile(path, templates.render(`${template}.eta`, values), { flag: 'wx' });
    created.push(path);
  };

  await mkdir(directory, { recursive: true });
  await writeTemplate('job.ts', jobFile);
  await writeTemplate('job.test.ts', testFile);
  for (const file of ['package.json', 'tsconfig.json']) {
    if (!existsInAncestors(directory, file)) await writeTemplate(file, join(directory, file));
  }
  for (const [name, target] of Object.entries(packages)) {
    if (existsInAncestors(directory, join('node_modules', name))) continue;
    const link = join(directory, 'node_modules', name);
    await mkdir(dirname(link), { recursive: true });
    await symlink(target, link);
    created.push(link);
  }
  return created;
}

/** Whether `path` exists in a directory or above it, where Node and TypeScript also look. */
function existsInAncestors(directory: string, path: string): boolean {
  const absolute = resolve(directory);
  return (
    existsSync(join(absolute, path)) || (absolute !== dirname(absolute) && existsInAncestors(dirname(absolute), path))
  );
}
