import { DuckDBInstance } from '@duckdb/node-api';

/** A Parquet file's column types by name, and its rows as JSON values. */
export async function readParquet(file) {
  const connection = await (await DuckDBInstance.create()).connect();
  const result = await connection.runAndReadAll('from read_parquet($1)', [file]);
  connection.closeSync();
  const types = result.columnNames().map((name, index) => [name, String(result.columnType(index))]);
  return { types: Object.fromEntries(types), rows: result.getRowsJson() };
}
