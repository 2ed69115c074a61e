import { hash } from 'node:crypto';
import { existsSync, globSync, readFileSync } from 'node:fs';
import { mkdir, mkdtempDisposable, rename } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { generateLogChunks, type SyntheticLog, writeSyntheticLog } from '../../src/events/synthetic/log.ts';
import { writeShopExport } from '../../src/events/synthetic/shop/export.ts';
import { getPackagePath } from '../../src/support/package-root.ts';

/** Returns the directory that caches generated inputs. It is safe to delete. */
export async function getCacheDirectory(): Promise<string> {
  const directory = process.env.MILLRACE_BENCH_CACHE ?? join(homedir(), '.cache', 'millrace-bench');
  await mkdir(directory, { recursive: true });
  return directory;
}

/** Returns the path of a file or directory that `write` creates on first use. `name` must change with the content. */
export async function getCachedInput(name: string, write: (path: string) => Promise<void>): Promise<string> {
  const directory = await getCacheDirectory();
  const path = join(directory, name);
  if (existsSync(path)) return path;
  console.error(`Generating ${path}`);
  await using partial = await mkdtempDisposable(join(directory, 'partial-'));
  await write(join(partial.path, name));
  await rename(join(partial.path, name), path);
  return path;
}

/** Returns the path of a synthetic event log. */
export function getSyntheticLog(log: SyntheticLog): Promise<string> {
  const { rows, order = 'user', ids = 'integer' } = log;
  // The hash of a small sample identifies the other options and the generator's version.
  const sample = hash('sha256', Buffer.concat([...generateLogChunks({ ...log, rows: 10_000 })])).slice(0, 8);
  return getCachedInput(`synthetic-${rows}-${order}-${ids}-${sample}.csv`, (path) => writeSyntheticLog(path, log));
}

/** Returns the directory of a synthetic shop export, which has `events/DATE.csv` and `millrace.yaml`. */
export function getShopExport(rows: number, days = 365): Promise<string> {
  const sources = globSync(getPackagePath('src/events/synthetic/**/*.ts')).sort();
  const version = hash('sha256', Buffer.concat(sources.map((path) => readFileSync(path)))).slice(0, 8);
  return getCachedInput(`synthetic-shop-${rows}-${days}-${version}`, async (path) => {
    await writeShopExport(path, { rows, days });
  });
}

/** The latest valid Unix time, for baselines that validate times as the jobs do. */
export const MAX_VALID_TIME = String(Math.floor(Date.now() / 1000) + 86_400);
