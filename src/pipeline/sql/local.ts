import type { DuckDBResult } from '@duckdb/node-api';
import { listResultColumns, writeResultAsParquet } from '../../engines/duckdb/write-parquet.ts';
import type { QueryResult } from '../../engines/query-result.ts';
import type { Dataset } from '../dataset.ts';
import { RunDatabase } from './run-database.ts';
import { copyToParquet, readCsvLines } from './select-result.ts';
import { listQueryableFiles } from './table-files.ts';
import type { LazyTable } from './table-names.ts';

/** Runs a query with DuckDB over the tables in a run's directory. Consuming the result closes the database. */
export async function queryDirectory(
  directory: string,
  datasets: readonly Dataset[],
  sql: string,
  { signal, lazyTables = [] }: { signal?: AbortSignal; lazyTables?: readonly LazyTable[] } = {},
): Promise<QueryResult> {
  const files = await listQueryableFiles(directory, datasets);
  using onError = new DisposableStack();
  const database = onError.use(await RunDatabase.open([...files, ...lazyTables], { signal }));
  const selectColumns = await database.describeSelect(sql);
  // A select statement starts only once it is known how its rows are consumed.
  const result = selectColumns ? undefined : await database.query(sql);
  const columns = selectColumns ?? listResultColumns(result as DuckDBResult);
  const resources = onError.move();

  async function* readRows(): AsyncGenerator<unknown[]> {
    using _resources = resources;
    yield* database.readRows(result ?? (await database.query(sql)));
  }
  async function* readLines(): AsyncGenerator<string> {
    using _resources = resources;
    yield* readCsvLines(database, sql, columns);
  }
  return {
    columns: columns.map(({ name, type }) => ({ name, type: type.toLowerCase() })),
    rows: readRows(),
    csvLines: selectColumns && readLines(),
    async writeParquet(file) {
      using _resources = resources;
      if (result) await writeResultAsParquet(result, file, signal).catch(database.rethrowAsInputError);
      else await copyToParquet(database, sql, columns, file);
    },
  };
}
