import { statSync } from 'node:fs';
import { join } from 'node:path';
import { openDuckDb } from '../../engines/duckdb/database.ts';
import { createFileAtomically } from '../../storage/atomic-file.ts';
import { InputError } from '../../support/errors.ts';
import type { Session } from '../request.ts';
import { getPublishedRun } from '../sql/published-run.ts';
import { listPublishedTables, listRemoteTables, type RemoteTableFile } from '../sql/table-files.ts';
import { renameShadowedTables, type TableFile } from '../sql/table-names.ts';
import { createCsvView } from '../sql/views.ts';
import { describeRemoteTable } from '../tables/remote-table.ts';
import { createOutputFile } from './output-file.ts';
import { checkSheetLimits, type ExportedTable, writeWorkbook } from './workbook.ts';

/** The arguments of `millrace export`. */
export interface ExportOptions {
  format: 'xlsx' | 'parquet';
  /** A workbook, or a directory for Parquet files. The default is named after the run, in the working directory. */
  output?: string;
  /** SQL names. The default is every table. */
  tables?: readonly string[];
  exclude?: readonly string[];
}

/** Writes the published tables with their types. Returns the path of the output, and the number of tables. */
export async function exportTables(
  { outputDirectory, datasets, signal }: Session,
  options: ExportOptions,
): Promise<{ path: string; tableCount: number }> {
  const { id, directory } = getPublishedRun(outputDirectory);
  const { format, output: path = `millrace-${id}${format === 'xlsx' ? '.xlsx' : ''}` } = options;
  const published = [
    ...(await listPublishedTables(directory, datasets)),
    ...(await listRemoteTables(directory, datasets)),
  ];
  const files = selectTables(renameShadowedTables(published), options);
  const remoteTables = files.filter((file): file is RemoteTableFile => 'address' in file);
  if (remoteTables.length > 0) {
    const descriptions = remoteTables.map(({ name, address }) => describeRemoteTable(name, address));
    const advice = `Export the other tables with --exclude ${remoteTables.map(({ name }) => name)}, or raise that setting.`;
    throw new InputError([...descriptions, advice].join('\n'));
  }
  using database = await openDuckDb({ signal });
  const tables: ExportedTable[] = [];
  for (const file of files) {
    const columns = await createCsvView(database, file);
    if (columns.length > 0) tables.push({ name: file.name, columns });
  }
  if (tables.length === 0) throw new InputError('--tables and --exclude leave no table to export.');

  if (format === 'xlsx') {
    await checkSheetLimits(database, tables);
    await createOutputFile(path, (file) => writeWorkbook(database, tables, file, signal));
  } else {
    if (path === '' || statSync(path, { throwIfNoEntry: false })?.isDirectory() === false)
      throw new InputError(`--output "${path}" is not a directory. Parquet needs one, with a file for each table.`);
    for (const { name } of tables) {
      await createFileAtomically(join(path, `${name}.parquet`), async (file) => {
        await database.runTemplate('export/copy-table', { table: name, file });
      });
    }
  }
  return { path, tableCount: tables.length };
}

function selectTables(files: readonly TableFile[], { tables, exclude = [] }: ExportOptions): TableFile[] {
  const findFile = (name: string): TableFile => {
    const file = files.find((candidate) => candidate.name.toLowerCase() === name.toLowerCase());
    if (file) return file;
    const names = files.map((candidate) => candidate.name).sort();
    throw new InputError(`The published run has no table "${name}". The tables are ${names.join(', ')}.`);
  };
  return [...new Set(tables?.map(findFile) ?? files).difference(new Set(exclude.map(findFile)))];
}
