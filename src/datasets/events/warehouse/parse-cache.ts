// Each input file's parsed rows stay in HDFS, in `parsed/KEY.READER`, as long as a kept run has the file.
import { hash } from 'node:crypto';
import { globSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import type { Hadoop } from '../../../engines/hadoop/hadoop.ts';
import { getBuiltInJobBundle } from '../../../mapreduce/built-in.ts';
import { getPackagePath } from '../../../support/package-root.ts';
import type { EventsPlan } from '../input/plan.ts';
import { readOdsFiles } from './ods/manifest.ts';
import type { Reader } from './ods/readers.ts';
import { CACHE_DIRECTORY, getWarehousePath } from './paths.ts';

/** Each file's key: a digest of all that its parsed rows depend on. `readers` has the reader that was chosen for each. */
export function computeCacheKeys({ files, settings, transform }: EventsPlan, readers: readonly Reader[]): string[] {
  // These apply to the parsed rows, so a change to them parses nothing again.
  const { startedAt, from, to, behaviors, ignored, deduplicate, sessionTimeoutSeconds, funnels, ...parsing } = settings;
  const codeFiles = [
    ...globSync(['*.sql', 'ods/*.sql', 'parse/*.sql'], { cwd: getPackagePath('hive') }).map((file) =>
      getPackagePath('hive', file),
    ),
    getPackagePath('package.json'),
    posix.join(getBuiltInJobBundle('normalize_events'), 'mapper.mjs'),
  ];
  const shared = [parsing, transform?.digest, codeFiles.sort().map((file) => hash('sha256', readFileSync(file)))];
  return files.map(({ name, identity, layout: { sampleNames, fileIndex, ...layout } }, index) =>
    hash('sha256', JSON.stringify([shared, name, identity, layout, readers[index]])).slice(0, 32),
  );
}

/** The directory of the rows that `reader` parsed from the file with this key. */
export function getCachePath(hadoop: Hadoop, key: string, reader: Reader): string {
  return getWarehousePath(hadoop, CACHE_DIRECTORY, `${key}.${reader}`);
}

/** The reader that parsed each cached file, by key. */
export async function listCachedFiles(hadoop: Hadoop): Promise<Map<string, Reader>> {
  const entries = await hadoop.hdfs.list(getWarehousePath(hadoop, CACHE_DIRECTORY));
  return new Map(entries.map(({ path }) => posix.basename(path).split('.') as [string, Reader]));
}

/** Removes the rows of the files that none of `runIds` has. */
export async function pruneCache(hadoop: Hadoop, runIds: Iterable<string>): Promise<void> {
  const used = new Set<string | undefined>();
  for (const runId of runIds) for (const { parsed } of (await readOdsFiles(hadoop, runId)) ?? []) used.add(parsed);
  for (const { path } of await hadoop.hdfs.list(getWarehousePath(hadoop, CACHE_DIRECTORY)))
    if (!used.has(path)) await hadoop.hdfs.remove(path);
}
