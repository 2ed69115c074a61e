import { existsSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { listRuns, listWithdrawnRuns, readLatestRun } from './history.ts';
import { listRunIds, outputPaths } from './layout.ts';
import { RECORD_FILE, writeRecord } from './record.ts';

/** About three years of daily runs. */
const MAX_HISTORY_RUNS = 1000;

/**
 * Removes the oldest runs beyond `keep`. The published and current runs are always kept, as are those that the gate must
 * not let publish again after a rollback. The rollback target comes next.
 */
export async function pruneRuns(outputDirectory: string, keep: number, current: string): Promise<void> {
  const latest = readLatestRun(outputDirectory);
  const ids = listRuns(outputDirectory).map(({ id }) => id);
  const kept = new Set([current, latest?.id ?? current]);
  for (const { id } of listWithdrawnRuns(outputDirectory, latest?.id ?? current)) kept.add(id);
  for (const id of [...ids.filter((id) => id === latest?.previous), ...ids]) if (kept.size < keep) kept.add(id);

  for (const id of ids.filter((id) => !kept.has(id))) {
    // The record is moved first, so that a partly removed run is never listed.
    await mkdir(join(outputPaths.history(outputDirectory), id), { recursive: true });
    await rename(
      join(outputPaths.run(outputDirectory, id), RECORD_FILE),
      join(outputPaths.history(outputDirectory), id, RECORD_FILE),
    );
    await removeTree(outputPaths.run(outputDirectory, id));
  }
  for (const id of listRunIds(outputPaths.history(outputDirectory)).slice(MAX_HISTORY_RUNS))
    await removeTree(join(outputPaths.history(outputDirectory), id));
}

/** Removes the temporary files of stopped or killed runs. The caller holds the lock, so none of them is running. */
export async function removeStaleRuns(outputDirectory: string, keptId?: string): Promise<void> {
  const others = (directory: string) => listRunIds(directory).filter((id) => id !== keptId);
  for (const id of others(outputPaths.scratch(outputDirectory)))
    await removeTree(outputPaths.scratch(outputDirectory, id));
  for (const id of others(outputPaths.run(outputDirectory))) {
    if (!existsSync(join(outputPaths.run(outputDirectory, id), RECORD_FILE)))
      await removeTree(outputPaths.run(outputDirectory, id));
  }
  for (const record of listRuns(outputDirectory).filter(({ id, verdict }) => verdict === 'running' && id !== keptId)) {
    for (const stage of record.stages) if (stage.status === 'running') stage.status = 'cancelled';
    await writeRecord(outputPaths.run(outputDirectory, record.id), {
      ...record,
      verdict: 'could_not_run',
      error: 'The run was killed.',
    });
  }
}

/** Removes a file or directory tree, if it exists. */
export function removeTree(path: string): Promise<void> {
  return rm(path, { recursive: true, force: true });
}
