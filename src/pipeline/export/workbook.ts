import type { DuckDb } from '../../engines/duckdb/database.ts';
import type { SqlColumn } from '../../engines/query-result.ts';
import { InputError } from '../../support/errors.ts';
import { formatCount } from '../../support/format.ts';
import { renderSql } from '../../support/sql-templates.ts';
import { getCellFormat, toTextCell } from './workbook-cells.ts';

/** Excel's limits. The header takes one of a sheet's 2^20 rows. */
const MAX_DATA_ROWS = 2 ** 20 - 1;
const MAX_CELL_CHARACTERS = 32_767;
const MAX_SHEET_NAME_CHARACTERS = 31;
const MIN_COLUMN_WIDTH = 12;

/** A view in DuckDB. */
export interface ExportedTable {
  name: string;
  columns: SqlColumn[];
}

/** Throws an error that names every table that does not fit a sheet. */
export async function checkSheetLimits(database: DuckDb, tables: readonly ExportedTable[]): Promise<void> {
  const problems = new Map<string, string>();
  for (const { name, columns } of tables) {
    const [row] = await (await database.runTemplate('export/measure-table', { table: name, columns })).getRows();
    const [rowCount, maxLength] = row.map(Number);
    if (rowCount > MAX_DATA_ROWS)
      problems.set(name, `has ${formatCount(rowCount)} rows, and a sheet holds ${formatCount(MAX_DATA_ROWS)}`);
    else if (maxLength > MAX_CELL_CHARACTERS)
      problems.set(name, `has a cell of over ${formatCount(MAX_CELL_CHARACTERS)} characters, which is Excel's limit`);
  }
  if (problems.size === 0) return;
  const sentences = [...problems].map(([name, problem]) => `The table ${name} ${problem}.`);
  throw new InputError(`${sentences.join(' ')} Add --exclude ${[...problems.keys()]}, or use --format parquet.`);
}

/** Streams each table into a sheet of one workbook. */
export async function writeWorkbook(
  { connection }: DuckDb,
  tables: readonly ExportedTable[],
  filename: string,
  signal: AbortSignal,
): Promise<void> {
  const { WorkbookWriter } = await import('@cj-tech-master/excelts');
  const workbook = new WorkbookWriter({ filename, useStyles: true, useSharedStrings: false, creator: 'Millrace' });
  // Excel reserves this sheet name.
  const usedNames = new Set(['history']);
  for (const { name, columns } of tables) {
    const formats = columns.map(({ type }) => getCellFormat(type));
    const sheet = workbook.addWorksheet(chooseSheetName(name, usedNames), { views: [{ state: 'frozen', ySplit: 1 }] });
    const styles = formats.map(({ numberFormat }) => ({ numFmt: numberFormat }));
    sheet.columns = formats.map(({ numberFormat }, index) => ({
      width: Math.max(MIN_COLUMN_WIDTH, columns[index].name.length + 3, numberFormat.length + 2),
      style: styles[index],
    }));
    const header = sheet.addRow(columns.map((column) => toTextCell(column.name)));
    header.font = { bold: true };
    header.commit();
    const result = await connection.stream(renderSql('select-all', { table: name }));
    for await (const rows of result.yieldRows()) {
      for (const values of rows) {
        const row = sheet.addRow(values.map((value, index) => (value === null ? null : formats[index].toCell(value))));
        // The library caches a style by identity, and would otherwise serialize a copy of it for every cell.
        row.eachCell((cell, columnNumber) => {
          cell.style = styles[columnNumber - 1];
        });
        row.commit();
      }
      if (signal.aborted) break;
    }
    signal.throwIfAborted();
    sheet.commit();
  }
  await workbook.commit();
}

function chooseSheetName(table: string, usedNames: Set<string>): string {
  for (let attempt = 1; ; attempt++) {
    const suffix = attempt === 1 ? '' : `~${attempt}`;
    const name = table.replace(/[*?:\\/[\]']/g, '_').slice(0, MAX_SHEET_NAME_CHARACTERS - suffix.length) + suffix;
    if (usedNames.size < usedNames.add(name.toLowerCase()).size) return name;
  }
}
