import type { DuckDb } from '../../engines/duckdb/database.ts';
import type { SqlColumn } from '../../engines/query-result.ts';
import { readCsv } from '../../formats/csv/file.ts';
import { escapeGlob } from '../../formats/parquet.ts';
import type { TableFile } from './table-names.ts';

/**
 * Creates the view of a CSV file, and returns its columns. A file without a header has neither. Inferring the types of
 * a file that declares none takes a pass over it; without `infersTypes` they are all text.
 */
export async function createCsvView(database: DuckDb, table: TableFile, infersTypes = true): Promise<SqlColumn[]> {
  const replaceView = async (columns: SqlColumn[]): Promise<SqlColumn[]> => {
    await database.runTemplate('view', { view: table.name, file: escapeGlob(table.path), columns });
    return columns;
  };
  if (table.columns) return replaceView(table.columns);
  const names = await readHeader(table.path);
  if (names.length === 0) return [];
  const textColumns = await replaceView(names.map((name) => ({ name, type: 'varchar' })));
  if (!infersTypes) return textColumns;
  const [types] = await (await database.runTemplate('column-types', { view: table.name })).getRows();
  return replaceView(names.map((name, index) => ({ name, type: String(types[index]) })));
}

/** Creates the view of a Parquet file. */
export async function createParquetView(database: DuckDb, name: string, path: string): Promise<void> {
  await database.runTemplate('parquet-view', { view: name, file: escapeGlob(path) });
}

async function readHeader(path: string): Promise<string[]> {
  for await (const row of readCsv(path)) return row;
  return [];
}
