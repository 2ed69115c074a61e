import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { getJdbcClient } from '../../../../src/cluster/index.ts';
import { getSchemaSuffix } from '../../../../src/engines/hadoop/schema-suffix.ts';
import { openHiveSession } from '../../../../src/engines/hive/session.ts';
import { findFiles } from '../../../../src/storage/find-files.ts';
import { getPackagePath } from '../../../../src/support/package-root.ts';
import { createDirectory, isolatedEnv } from '../../../support/cli.ts';
import { cluster, ownClusterEnv } from '../../../support/cluster.ts';
import { hdfs, hdfsRoot } from '../../../support/yarn.ts';

/** The directory and the record of an output directory's newest run. */
export function readNewestRun(outputDirectory) {
  const directory = join(outputDirectory, 'runs', readdirSync(join(outputDirectory, 'runs')).sort().at(-1));
  return { directory, ...JSON.parse(readFileSync(join(directory, 'run.json'), 'utf8')) };
}

/** The actual value of each failed hard check of the newest run, by name. */
export function readFailedChecks(outputDirectory) {
  const failed = readNewestRun(outputDirectory).checks.filter(
    ({ level, status }) => level === 'hard' && status !== 'passed' && status !== 'skipped',
  );
  return Object.fromEntries(failed.map(({ name, actual, detail }) => [name, actual || detail]));
}

/** The path of a file in this test file's warehouses in HDFS that contains `pathPart`. */
export async function findWarehouseFile(pathPart) {
  const directories = (await hdfs.list(hdfsRoot)).filter(({ isDirectory }) => isDirectory);
  const files = await Promise.all(directories.map(({ path }) => findFiles(hdfs, `${path}/warehouse`)));
  return files.flat().find(({ path }) => path.includes(pathPart)).path;
}

/** Replaces text in a file, where it must occur. */
export function replaceInFile(file, pattern, replacement) {
  const text = readFileSync(file, 'utf8');
  const altered = text.replace(pattern, replacement);
  if (altered === text) throw new Error(`${file} does not contain ${pattern}`);
  writeFileSync(file, altered);
}

/** Runs a copy of the package in which a file, or each of a list, is altered. */
export function runMillraceWithFault([files, pattern, replacement], args) {
  const copy = createDirectory();
  for (const part of ['package.json', 'dist', 'conf', 'hive', 'spark', 'dbt', 'java', 'templates']) {
    cpSync(getPackagePath(part), join(copy, part), { recursive: true });
  }
  symlinkSync(getPackagePath('node_modules'), join(copy, 'node_modules'));
  for (const file of [files].flat()) replaceInFile(join(copy, file), pattern, replacement);
  const env = { ...isolatedEnv, ...ownClusterEnv };
  return execa(process.execPath, [join(copy, 'dist/cli/main.mjs'), ...args], { cwd: copy, env, reject: false });
}

/** The rows that an analyst reads by JDBC from views such as `ads.daily`, without their headers. */
export async function queryViews(outputDirectory, views, prefix = '') {
  await using session = await openHiveSession(getJdbcClient(cluster), new AbortController().signal);
  const tables = [];
  for (const view of views) {
    const table = { sql: prefix + view.replace('.', `${getSchemaSuffix(outputDirectory)}.`) };
    tables.push((await Array.fromAsync(session.query('ads/fetch.sql', { table }))).slice(1));
  }
  return tables;
}

/** A table's lines without its header. */
export function readDataLines(directory, table) {
  return readFileSync(join(directory, `${table}.csv`), 'utf8')
    .split('\n')
    .slice(1, -1);
}
