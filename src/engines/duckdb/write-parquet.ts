import type { DuckDBAppender, DuckDBResult } from '@duckdb/node-api';
import { formatTextValue, listDistinctNames, type QueryResult, type SqlColumn } from '../query-result.ts';
import { openDuckDb } from './database.ts';

const STAGING_TABLE = 'staged_result';

/** A result's columns, with their types in DuckDB's letter case. */
export function listResultColumns(result: DuckDBResult): SqlColumn[] {
  return result.columnNames().map((name, index) => ({ name, type: String(result.columnType(index)) }));
}

/** The type to write a column as. DuckDB would write a 128-bit integer, which is the type of a sum, as a double. */
export function getParquetType(type: string): string {
  return /^U?HUGEINT$/.test(type) ? 'decimal(38, 0)' : type;
}

/** Writes the remaining chunks of a DuckDB result as Parquet. */
export function writeResultAsParquet(result: DuckDBResult, file: string, signal?: AbortSignal): Promise<void> {
  const resultColumns = listResultColumns(result);
  const types = resultColumns.map(({ type }) => type);
  const columns = resultColumns.map(({ name, type }) => ({ name, type: getParquetType(type) }));
  return stageAndCopy({ columns, stagedTypes: types, file, signal }, async (appender) => {
    for await (const chunk of result) appender.appendDataChunk(chunk);
  });
}

/** Writes another engine's rows as Parquet. Each value is cast from its text to the type of its column. */
export function writeRowsAsParquet(
  { columns, rows }: Pick<QueryResult, 'columns' | 'rows'>,
  file: string,
  signal?: AbortSignal,
): Promise<void> {
  return stageAndCopy({ columns, stagedTypes: columns.map(() => 'varchar'), file, signal }, async (appender) => {
    for await (const row of rows) {
      for (const value of row) {
        if (value === null) appender.appendNull();
        else appender.appendVarchar(formatTextValue(value));
      }
      appender.endRow();
    }
  });
}

interface CopyOptions {
  columns: SqlColumn[];
  stagedTypes: string[];
  file: string;
  signal?: AbortSignal;
}

async function stageAndCopy(
  { columns, stagedTypes, file, signal }: CopyOptions,
  appendRows: (appender: DuckDBAppender) => Promise<void>,
): Promise<void> {
  using database = await openDuckDb({ signal, temporaryDirectory: `${file}.spill` });
  await database.runTemplate('export/create-staging', { table: STAGING_TABLE, types: stagedTypes });
  const appender = await database.connection.createAppender(STAGING_TABLE);
  await appendRows(appender);
  appender.closeSync();
  const names = listDistinctNames(columns);
  await database.runTemplate('export/copy-staging', { table: STAGING_TABLE, columns, names, file });
}
