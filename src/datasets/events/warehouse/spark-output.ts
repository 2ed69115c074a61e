import { createReadStream } from 'node:fs';
import { join, posix } from 'node:path';
import { writeCsv } from '../../../formats/csv/file.ts';
import { createAgreementChecks } from '../../../pipeline/agreement/check.ts';
import type { Check } from '../../../pipeline/gate/check.ts';
import { type RemoteTable, readRemoteTable } from '../../../pipeline/tables/remote-table.ts';
import { toHdfsAddress } from '../../../storage/location.ts';
import type { Hdfs } from '../../../storage/storage.ts';
import { RunError } from '../../../support/errors.ts';
import type { TableDefinition } from '../../../tables/definition.ts';
import { getTableFileName, listColumnNames } from '../../../tables/lookup.ts';
import { compareRows } from '../remote-tables/compare.ts';
import { listTableParts, moveParts } from '../remote-tables/storage.ts';
import type { WarehouseContext } from './context.ts';
import { getWarehousePath } from './paths.ts';

interface OutputPaths {
  /** In HDFS, where Spark wrote `table=NAME/part-*`. */
  outputDirectory: string;
  /** Receives `NAME.csv`. */
  tableDirectory: string;
  temporaryFile: string;
}

/** Keeps a table that Spark wrote for the gate: in HDFS if the jobs' table is there, and otherwise as CSV. */
export async function saveSparkTable(
  context: WarehouseContext,
  table: TableDefinition,
  paths: OutputPaths,
): Promise<void> {
  const { hadoop } = context;
  if (!findRemoteTable(context, table)) return downloadSparkTable(hadoop.hdfs, table, paths);
  const parts = await listTableParts(hadoop, toHdfsAddress(`${paths.outputDirectory}/table=${table.name}`));
  await moveParts(hadoop, parts ?? [], getRemoteCopyPath(context, table));
}

/** The checks that Spark's tables equal the jobs'. Those in HDFS are compared on the cluster. */
export function createSparkChecks(context: WarehouseContext): Check[] {
  const listParts = async (address: string) => (await listTableParts(context.hadoop, address)) ?? [];
  return createAgreementChecks(context, 'spark', (table) => {
    const remoteTable = findRemoteTable(context, table);
    if (!remoteTable) return undefined;
    return async () => {
      const typescript = await listParts(remoteTable.address);
      const spark = await listParts(toHdfsAddress(getRemoteCopyPath(context, table)));
      return compareRows(table, { typescript, spark }, context);
    };
  });
}

function findRemoteTable({ directory }: WarehouseContext, table: TableDefinition): RemoteTable | undefined {
  return readRemoteTable(join(directory, getTableFileName(table)));
}

/** The copy is in the run's warehouse directory, so that pruning and erasure remove it. */
function getRemoteCopyPath({ hadoop, id }: WarehouseContext, { name }: TableDefinition): string {
  return getWarehousePath(hadoop, id, 'spark', name);
}

/** Saves as CSV a table that Spark wrote as JSON lines. A table with no rows has no part files. */
async function downloadSparkTable(hdfs: Hdfs, table: TableDefinition, paths: OutputPaths): Promise<void> {
  const columns = listColumnNames(table);
  const entries = await hdfs.list(`${paths.outputDirectory}/table=${table.name}`);

  function getCell(record: Record<string, string>, column: string): string {
    if (!Object.hasOwn(record, column)) throw new RunError(`Spark's table ${table.name} has no column ${column}.`);
    return record[column];
  }

  async function* readRows(): AsyncGenerator<string[]> {
    for (const { path } of entries.filter((entry) => posix.basename(entry.path).startsWith('part-'))) {
      await hdfs.download(path, paths.temporaryFile);
      // node:readline would also split at U+2028, which JSON does not escape.
      let incompleteLine = '';
      for await (const chunk of createReadStream(paths.temporaryFile, 'utf8')) {
        const lines = (incompleteLine + chunk).split('\n');
        incompleteLine = lines.pop() ?? '';
        for (const line of lines) {
          const record = JSON.parse(line);
          yield columns.map((column) => getCell(record, column));
        }
      }
    }
  }

  await writeCsv(join(paths.tableDirectory, getTableFileName(table)), columns, readRows());
}
