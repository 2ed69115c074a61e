import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../support/errors.ts';
import { getTableFileName } from '../../tables/lookup.ts';
import type { Dataset } from '../dataset.ts';
import { listRemoteTableAddresses, listTableFiles } from '../runs/dataset-files.ts';
import { describeRemoteTable } from '../tables/remote-table.ts';
import { listSqlColumns, readStoredSchema } from '../tables/stored-schema.ts';
import { getViewName, type LazyTable, type TableFile } from './table-names.ts';

/** A table in HDFS. `path` is that of the CSV file that it lacks. */
export type RemoteTableFile = Required<TableFile> & { address: string };

/** The tables in a run's directory. A user's output `DIRECTORY/NAME/OUTPUT.csv` is named `NAME_OUTPUT`. */
export async function listPublishedTables(directory: string, datasets: readonly Dataset[]): Promise<TableFile[]> {
  const lists = datasets.map(async (dataset) =>
    (await listTableFiles(directory, dataset)).map((file) => describeFile(directory, dataset, file)),
  );
  return (await Promise.all(lists)).flat();
}

/** A run's further tables, which are in HDFS. */
export async function listRemoteTables(directory: string, datasets: readonly Dataset[]): Promise<RemoteTableFile[]> {
  const lists = datasets.map(async (dataset) =>
    Object.entries(await listRemoteTableAddresses(directory, dataset)).map(([file, address]) => {
      const { columns = [], ...table } = describeFile(directory, dataset, file);
      return { ...table, columns, address };
    }),
  );
  return (await Promise.all(lists)).flat();
}

/**
 * The published tables, and the files that DuckDB can query although they are not published as tables. A table in HDFS
 * is listed as one that fails if a query refers to it.
 */
export async function listQueryableFiles(
  directory: string,
  datasets: readonly Dataset[],
): Promise<(TableFile | LazyTable)[]> {
  const localViews = datasets
    .flatMap(({ localViews = [] }) => localViews)
    .map((file) => ({ name: getViewName(file), path: join(directory, file) }))
    .filter(({ path }) => existsSync(path));
  const remoteTables = (await listRemoteTables(directory, datasets)).map(({ name, isUserTable, address }) => {
    const message = `${describeRemoteTable(name, address)} DuckDB cannot read it there. Query the lake, or raise that setting.`;
    return { name, isUserTable, materialize: () => Promise.reject(new InputError(message)) };
  });
  return [...(await listPublishedTables(directory, datasets)), ...localViews, ...remoteTables];
}

function describeFile(directory: string, { tables }: Dataset, file: string) {
  const definition = tables.find((table) => getTableFileName(table) === file);
  const path = join(directory, file);
  const columns = definition ? listSqlColumns(definition) : readStoredSchema(path)?.columns;
  return { name: getViewName(file), path, columns, isUserTable: !definition };
}
