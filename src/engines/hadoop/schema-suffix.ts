import { hash } from 'node:crypto';
import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { getPackagePath } from '../../support/package-root.ts';

/** What an output directory adds to the names of its schemas and its HDFS directory. The primary directory adds nothing. */
export function getSchemaSuffix(outputDirectory: string): string {
  return resolveRealPath(outputDirectory) === resolveRealPath(getPrimaryOutputDirectory())
    ? ''
    : getHashSuffix(outputDirectory);
}

/** The suffix of an output directory that is not the primary one. */
export function getHashSuffix(outputDirectory: string): string {
  return `_${hash('sha256', resolveRealPath(outputDirectory)).slice(0, 10)}`;
}

/** The checkout's `results/`. An installed package has none, and uses that of the working directory. */
function getPrimaryOutputDirectory(): string {
  return existsSync(getPackagePath('results')) ? getPackagePath('results') : resolve('results');
}

/** Returns the same path before and after the directory is created. */
export function resolveRealPath(relativePath: string): string {
  const path = resolve(relativePath);
  return existsSync(path) ? realpathSync(path) : join(resolveRealPath(dirname(path)), basename(path));
}
