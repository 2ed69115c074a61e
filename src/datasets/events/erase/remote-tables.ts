import { mkdir } from 'node:fs/promises';
import type { Hadoop } from '../../../engines/hadoop/hadoop.ts';
import type { Erasure } from '../../../events/erasure/erasure.ts';
import type { Session } from '../../../pipeline/request.ts';
import { listRunIds, outputPaths } from '../../../pipeline/runs/layout.ts';
import { removeTree } from '../../../pipeline/runs/prune.ts';
import { listRemoteTables, type RemoteTableFile } from '../../../pipeline/sql/table-files.ts';
import { type RemoteTable, readRemoteTable, writeRemoteTable } from '../../../pipeline/tables/remote-table.ts';
import { readStoredSchema } from '../../../pipeline/tables/stored-schema.ts';
import { parseLocation, toHdfsAddress } from '../../../storage/location.ts';
import { sumBy } from '../../../support/sum.ts';
import type { EraseOptions, EraseResult } from '../remote-tables/jobs/erase-rows.ts';
import { runTableJob, type TableJobRun } from '../remote-tables/run-job.ts';
import { getTablesPath, listTableParts, moveParts, replaceDirectory } from '../remote-tables/storage.ts';
import type { FileResults } from './kept-runs.ts';

/** Beside a table's directory: its complete replacement, while the two are exchanged. */
const REPLACEMENT_SUFFIX = '.erased';

/** Removes the erased people from the kept runs' tables in HDFS, and adds that to `results`. It is idempotent. */
export async function eraseFromRemoteTables(
  { outputDirectory, datasets, signal, progress }: Session,
  hadoop: Hadoop,
  erasure: Erasure,
  results: FileResults,
): Promise<void> {
  const directories = listRunIds(outputPaths.run(outputDirectory)).map((id) => outputPaths.run(outputDirectory, id));
  const tables = (await Promise.all(directories.map((directory) => listRemoteTables(directory, datasets)))).flat();
  const scratch = outputPaths.scratch(outputDirectory, 'erase');
  await mkdir(scratch, { recursive: true });
  const run = { runner: hadoop.runner, scratch, signal, onProgress: progress.update.bind(progress, 'erase') };

  // A run without events refers to an earlier run's tables.
  for (const [address, copies] of Map.groupBy(tables, (table) => table.address)) {
    const { rowCount, hasPossibleMatch } = await eraseFromTable(copies[0], erasure, hadoop, run);
    results.removedRowCount += rowCount;
    if (hasPossibleMatch) results.possibleMatches.push(address);
    for (const { path } of rowCount > 0 ? copies : []) {
      const descriptor = readRemoteTable(path) as RemoteTable;
      await writeRemoteTable(path, { ...descriptor, rowCount: descriptor.rowCount - rowCount });
    }
  }
  await removeTree(scratch);
  await removeOtherTables(hadoop, getTablesPath(hadoop), tables);
}

async function eraseFromTable(
  { path, address, isUserTable }: RemoteTableFile,
  erasure: Erasure,
  hadoop: Hadoop,
  run: TableJobRun,
): Promise<EraseResult> {
  const directory = parseLocation(address).path;
  await commitReplacement(hadoop, directory);
  const inputs = await listTableParts(hadoop, address);
  if (!inputs?.length) return { rowCount: 0, hasPossibleMatch: false };
  const options = { erasure, isUserTable, schema: readStoredSchema(path) };
  const { parts, results } = await runTableJob<EraseOptions, EraseResult>({ name: 'erase-rows', options, inputs }, run);
  const rowCount = sumBy(results, (result) => result.rowCount);
  if (rowCount > 0) {
    await moveParts(hadoop, parts, directory + REPLACEMENT_SUFFIX);
    await commitReplacement(hadoop, directory);
  }
  return { rowCount, hasPossibleMatch: results.some((result) => result.hasPossibleMatch) };
}

/** HDFS cannot rename over a directory. If this is interrupted, the next erasure completes it. */
async function commitReplacement(hadoop: Hadoop, directory: string): Promise<void> {
  const replacement = directory + REPLACEMENT_SUFFIX;
  if (await hadoop.hdfs.stat(replacement)) await replaceDirectory(hadoop, replacement, directory);
}

/** Removes all under `directory` but `tables`, such as a table whose run was killed before it wrote the descriptor. */
async function removeOtherTables(hadoop: Hadoop, directory: string, tables: readonly RemoteTableFile[]): Promise<void> {
  for (const { path } of await hadoop.hdfs.list(directory)) {
    const address = toHdfsAddress(path);
    if (tables.some((table) => table.address.startsWith(`${address}/`))) await removeOtherTables(hadoop, path, tables);
    else if (!tables.some((table) => table.address === address)) await hadoop.hdfs.remove(path);
  }
}
