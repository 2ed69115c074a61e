import { mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Software } from '../service.ts';
import { java17 } from './hadoop.ts';
import { getRecipePath } from './installer.ts';

const RECIPES = ['account-guard/AccountGuard.java', 'account-guard/AccountGuardAgent.java'];
const MANIFEST = 'Premain-Class: AccountGuardAgent\nCan-Redefine-Classes: true\n';

/** `agent.jar`, the Java agent that makes a JVM's servers refuse the connections of other accounts. */
export const accountGuard: Software = {
  name: 'account-guard',
  version: '1',
  recipes: RECIPES,
  async install(directory, { ensureInstalled, run }) {
    const bin = join(await ensureInstalled(java17), 'bin');
    const [guard, agent] = RECIPES.map(getRecipePath);
    const [classes, manifest, jar] = ['classes', 'agent.mf', 'agent.jar'].map((name) => join(directory, name));
    await mkdir(classes, { recursive: true });
    await writeFile(manifest, MANIFEST);
    await run(join(bin, 'javac'), ['--patch-module', 'java.base=.', '-d', classes, guard], { cwd: dirname(guard) });
    await run(join(bin, 'javac'), ['-d', classes, agent]);
    await run(join(bin, 'jar'), ['--create', '--file', jar, '--manifest', manifest, '-C', classes, '.']);
    await rm(classes, { recursive: true });
  },
};
