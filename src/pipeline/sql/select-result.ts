// Converting a cell to a JavaScript value takes far longer than a query takes to produce it. So DuckDB itself writes the
// rows of a single select statement as Parquet, and formats most of their CSV.
import { getParquetType } from '../../engines/duckdb/write-parquet.ts';
import { listDistinctNames, type SqlColumn, toCsvCell } from '../../engines/query-result.ts';
import { formatCsvCell } from '../../formats/csv/format.ts';
import { renderSql } from '../../support/sql-templates.ts';
import type { RunDatabase } from './run-database.ts';

/** The types whose text in DuckDB equals that of their JavaScript values. It writes a decimal(2,2) as `.50`. */
const FORMATTED_TYPE =
  /^(varchar|boolean|date|timestamp|u?((tiny|small|big|huge)int|integer)|decimal\((\d+),(?!\4\))\d+\))$/;

/** Adjacent columns that DuckDB formats as one text, or one column that it does not. */
interface ColumnGroup {
  isFormatted: boolean;
  columns: { index: number; type: string }[];
}

/** Streams the CSV lines of `query`, several at a time. */
export async function* readCsvLines(
  database: RunDatabase,
  query: string,
  columns: readonly SqlColumn[],
): AsyncGenerator<string> {
  const groups = groupColumns(columns);
  for await (const rows of database.readChunks(
    await database.query(renderSql('export/format-csv', { query, groups })),
  )) {
    let lines = '';
    for (const row of rows)
      lines += `${row.map((value, index) => (groups[index].isFormatted ? value : formatCsvCell(toCsvCell(value)))).join()}\n`;
    yield lines;
  }
}

/** Writes the rows of `query` to a Parquet file. The columns' types are in their own letter case. */
export async function copyToParquet(
  database: RunDatabase,
  query: string,
  columns: readonly SqlColumn[],
  file: string,
): Promise<void> {
  const typed = columns.map(({ type }) => ({
    castType: getParquetType(type) === type ? undefined : getParquetType(type),
  }));
  await database.run(
    renderSql('export/copy-query', { query, columns: typed, names: listDistinctNames(columns), file }),
  );
}

function groupColumns(columns: readonly SqlColumn[]): ColumnGroup[] {
  const groups: ColumnGroup[] = [];
  for (const [index, column] of columns.entries()) {
    const type = column.type.toLowerCase();
    const isFormatted = FORMATTED_TYPE.test(type);
    if (isFormatted && groups.at(-1)?.isFormatted) groups.at(-1)?.columns.push({ index, type });
    else groups.push({ isFormatted, columns: [{ index, type }] });
  }
  return groups;
}
