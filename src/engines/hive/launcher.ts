import { hash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { mkdir, mkdtempDisposable, rename } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { execa } from 'execa';
import { getPackagePath } from '../../support/package-root.ts';
import type { HiveClient } from '../warehouse-clients.ts';

/** The arguments by which `java` runs `hive/HiveSession.java`. On the managed cluster it is compiled only once. */
export async function getSessionArguments({ java, options, classPath, cluster }: HiveClient): Promise<string[]> {
  const source = getPackagePath('hive/HiveSession.java');
  if (!cluster) return [...options, '-cp', classPath.join(delimiter), source];

  const cache = join(cluster.home, 'cache/client');
  const classes = join(cache, `hive-session-${hash('sha256', readFileSync(source)).slice(0, 16)}`);
  if (!existsSync(classes)) {
    await mkdir(cache, { recursive: true });
    await using workspace = await mkdtempDisposable(`${classes}-`);
    const output = join(workspace.path, 'classes');
    await execa(java, [...options, 'com.sun.tools.javac.Main', '-d', output, source]);
    await rename(output, classes).catch((error) => {
      // A concurrent run may have compiled it first.
      if (!existsSync(classes)) throw error;
    });
  }
  return [...options, '-cp', [...classPath, classes].join(delimiter), 'HiveSession'];
}
