import { InputError } from '../../support/errors.ts';
import type { Source } from '../sources/source.ts';
import type { HeadLine } from './head.ts';
import type { InputColumn } from './input-columns.ts';
import type { DelimitedLayout } from './layout.ts';
import { splitLine } from './split-line.ts';

/** The separators that a file may have, the likeliest first. */
export const SEPARATORS = [',', '\t', ';', '|'];
/** With fewer rows, a width that differs from the header's is more likely damage than the file's form. */
const MIN_ROWS_FOR_WIDTH = 3;

/** How a delimited file is split, before its columns are mapped to fields. */
export interface DelimitedTable
  extends Pick<DelimitedLayout, 'separator' | 'width' | 'header' | 'columnNames' | 'isUnquoted'> {
  /** The offset after the header, if there is one. */
  headerEnd?: number;
  dataLines: string[];
  columns: InputColumn[];
}

/** The table of a file that no source is known for: the separator that gives the most columns, and a header if it has one. */
export function guessTable(lines: HeadLine[]): DelimitedTable {
  const texts = lines.map(({ text }) => text);
  const [separator] = SEPARATORS.toSorted((a, b) => getUsualWidth(texts, b) - getUsualWidth(texts, a));
  const width = getUsualWidth(texts, separator);
  const firstRow = texts.findIndex((text) => (splitLine(text, separator) ?? []).filter(Boolean).length > width / 2);
  const cells = splitLine(texts[firstRow] ?? '', separator) ?? [];
  const hasHeader = cells.length === width && width > 1 && cells.every(isColumnName);
  return createTable(lines, separator, hasHeader ? firstRow : undefined);
}

/** The table of a source whose files have no header and a known width, if these lines are such a file's. */
export function findFixedTable(lines: HeadLine[], { fixedTable }: Source): DelimitedTable | undefined {
  if (!fixedTable) return undefined;
  const { separator, width } = fixedTable;
  const rows = lines.slice(0, 5).map(({ text }) => text.split(separator));
  if (rows.filter((cells) => cells.length === width).length * 2 <= rows.length) return undefined;
  const columnNames = Array.from({ length: width }, (_, index) => fixedTable.columnNames[index] ?? String(index + 1));
  const columns = columnNames.map((name, index) => ({ path: [name], index, sample: rows[0][index] }));
  return { separator, width, columnNames, columns, isUnquoted: true, dataLines: lines.map(({ text }) => text) };
}

/** The table whose header is the line `headerIndex`, or that has none. */
export function createTable(lines: HeadLine[], separator: string, headerIndex?: number, minWidth = 1): DelimitedTable {
  const header = lines[headerIndex ?? -1] as HeadLine | undefined;
  const dataLines = lines.slice((headerIndex ?? -1) + 1).map(({ text }) => text);
  const columnNames = header
    ? (splitLine(header.text, separator) ?? [])
    : Array.from({ length: getUsualWidth(dataLines, separator, minWidth) }, (_, index) => String(index + 1));
  const samples = dataLines.slice(0, 5).map((line) => splitLine(line, separator, columnNames.length) ?? []);
  const columns = columnNames.map((name, index) => {
    return { path: [name], index, sample: samples.find((cells) => cells[index])?.[index] };
  });
  return {
    separator,
    width: columnNames.length,
    header: header?.text,
    headerEnd: header?.end,
    columnNames,
    dataLines,
    columns,
  };
}

/** Rows that all end in a separator have an empty last cell. Any other difference from the header is ambiguous. */
export function checkWidth(table: DelimitedTable, file: string): DelimitedTable {
  const { dataLines, separator, width } = table;
  const splitRow = (line: string): string[] => splitLine(line, separator, width) ?? [];
  const usualWidth = dataLines.length === 0 ? width : splitRow(dataLines[0]).length;
  if (usualWidth === width) return table;
  const rows = dataLines.map(splitRow);
  const usualRows = rows.filter((cells) => cells.length === usualWidth);
  if (usualRows.length < 0.9 * rows.length) return table;
  const extraNames = table.columnNames.slice(usualWidth);
  if (
    usualWidth > 0 &&
    [...usualRows.flatMap((cells) => cells.slice(width)), ...extraNames].every((cell) => cell === '')
  )
    return { ...table, width: usualWidth };
  if (rows.length < MIN_ROWS_FOR_WIDTH || usualWidth === 0) return table;
  throw new InputError(
    `${file}: the header has ${width} columns, and the rows have ${usualWidth} fields. Correct the header` +
      (usualWidth === width + 1
        ? "; if the first field is a row name, as from R's write.table, add a name for it."
        : '.'),
  );
}

/** Whether a cell is more likely a column's name than a value. */
export function isColumnName(cell: string): boolean {
  return !/^\d|\d{3}|^#/.test(cell);
}

/** The most frequent number of cells, among the lines that have at least `minWidth`. */
export function getUsualWidth(lines: string[], separator: string, minWidth = 1): number {
  const widths = lines.map((line) => countCells(line, separator)).filter((width) => width >= minWidth);
  const groups = [...Map.groupBy(widths, (width) => width).values()];
  return groups.sort((a, b) => b.length - a.length || a[0] - b[0])[0]?.[0] ?? minWidth;
}

function countCells(line: string, separator: string): number {
  if (line.includes('"')) return splitLine(line, separator)?.length ?? 0;
  let count = 1;
  for (let index = line.indexOf(separator); index >= 0; index = line.indexOf(separator, index + 1)) count++;
  return count;
}
