import { extname } from 'node:path';
import { parseJsonObject, parseNumbersAsText } from '../../../events/layout/split-line.ts';
import { readLines } from '../../../formats/bytes/read-lines.ts';
import { CsvParser } from '../../../formats/csv/parser.ts';
import { createFileAtomically, writeFileAtomically } from '../../../storage/atomic-file.ts';
import { InputError } from '../../../support/errors.ts';
import type { NamedCells } from './row-filters.ts';

const CHUNK_CHARACTERS = 1 << 16;

/** Returns true for a row to remove. */
export type RowPredicate = (cells: NamedCells) => boolean;

/** A row as it is stored. A header has no cells. */
interface TextRow {
  text: string;
  cells?: NamedCells;
}

/**
 * Removes rows from a CSV, JSON lines, text or Parquet file atomically, and returns their number. Other rows are not
 * changed. Of a CSV file, `isRemoved` gets only the cells of `columns`, if they are given.
 */
export async function removeRows(file: string, isRemoved: RowPredicate, columns?: string[]): Promise<number> {
  if (extname(file) === '.parquet') return removeParquetRows(file, isRemoved);
  const removed = new Set<number>();
  readTextRows(file, columns).forEach(({ cells }, index) => {
    if (cells && isRemoved(cells)) removed.add(index);
  });
  if (removed.size === 0) return 0;
  async function* formatKeptRows(): AsyncGenerator<Buffer> {
    let chunk = '';
    for (const { text } of readTextRows(file, []).filter((_, index) => !removed.has(index))) {
      chunk += `${text}\n`;
      if (chunk.length < CHUNK_CHARACTERS) continue;
      yield Buffer.from(chunk);
      chunk = '';
    }
    yield Buffer.from(chunk);
  }
  await writeFileAtomically(file, formatKeptRows());
  return removed.size;
}

function readTextRows(file: string, columns?: string[]): IteratorObject<TextRow> {
  if (extname(file) === '.csv') return readCsvRows(file, columns);
  return readLines(file).map((text) => {
    const record = extname(file) === '.jsonl' ? parseJsonObject(text, parseNumbersAsText) : undefined;
    return { text, cells: record ? listCells(record) : [['', text]] };
  });
}

function* readCsvRows(file: string, columns?: string[]): Generator<TextRow> {
  const parser = new CsvParser();
  let header: string[] | undefined;
  for (const line of readLines(file)) {
    parser.push(Buffer.from(`${line}\n`));
    while (parser.nextRow()) {
      const text = parser.bytes.toString('utf8', parser.rowStart, parser.rowEnd);
      const cells: [string, string][] = [];
      for (let index = 0; header && index < parser.cellCount; index++)
        if (columns?.includes(header[index]) ?? true) cells.push([header[index] ?? '', parser.getCell(index)]);
      yield { text, cells: header && cells };
      header ??= parser.getCells();
    }
  }
  if (parser.incompleteRowBytes > 0) throw new InputError(`${file} ends inside a quoted CSV cell.`);
}

async function removeParquetRows(file: string, isRemoved: RowPredicate): Promise<number> {
  const [{ openDuckDb }, { escapeGlob }, { renderSql }] = await Promise.all([
    import('../../../engines/duckdb/database.ts'),
    import('../../../formats/parquet.ts'),
    import('../../../support/sql-templates.ts'),
  ]);
  using database = await openDuckDb();
  const source = escapeGlob(file);
  const result = await database.connection.stream(renderSql('erase/read-parquet', { source }));
  const rowIndexes: number[] = [];
  let rowIndex = 0;
  for await (const rows of result.yieldRowObjectJson()) {
    for (const row of rows) {
      if (isRemoved(listCells(row))) rowIndexes.push(rowIndex);
      rowIndex++;
    }
  }
  if (rowIndexes.length > 0) {
    await createFileAtomically(file, async (destination) => {
      await database.runTemplate('erase/copy-parquet', { source, destination, rowIndexes });
    });
  }
  return rowIndexes.length;
}

function listCells(record: object): NamedCells {
  return Object.entries(record).flatMap(([column, value]): NamedCells => {
    // A key may be an id too.
    const name = ['', column] as const;
    return typeof value === 'object' && value ? [name, ...listCells(value)] : [name, [column, String(value ?? '')]];
  });
}
