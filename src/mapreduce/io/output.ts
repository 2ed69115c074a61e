import { type Cell, formatCsvCell } from '../../formats/csv/format.ts';
import { formatJson } from '../../formats/json/format.ts';
import type { OutputFormat } from '../step.ts';

/** How records become lines. */
export interface Output<T> extends OutputFormat {
  /** Returns an LF-terminated line. */
  line: (record: T) => string;
}

/** A table's row: an object with a property for each column, or an array in column order. */
export type TableRecord<Column extends string> = Record<Column, unknown> | readonly unknown[];

const TSV_SPECIAL = /[\\\t\n\r]/;
const TSV_ESCAPES: Record<string, string> = { '\\': '\\\\', '\t': '\\t', '\n': '\\n', '\r': '\\r' };

/** Writes each string or number as a line. */
export function toText(): Output<string | number> {
  return { extension: 'txt', line: (record) => `${toCell(record)}\n` };
}

/** Writes each array as tab-separated cells, with `\t`, `\n`, `\r` and `\\` for those characters. Objects become JSON. */
export function toTsv(): Output<readonly unknown[]> {
  const line = (record: readonly unknown[]): string => {
    if (!Array.isArray(record)) throw new TypeError(`toTsv writes arrays, and got ${typeof record}.`);
    let text = '';
    for (let i = 0; i < record.length; i++) text += (i === 0 ? '' : '\t') + formatTsvCell(record[i]);
    return `${text}\n`;
  };
  return { extension: 'tsv', line };
}

/** Writes one JSON value per line. A set becomes an array, a map an object, and a bigint a number with all its digits. */
export function toJson(): Output<unknown> {
  return { extension: 'jsonl', line: (record) => `${formatJson(record)}\n` };
}

/** Writes a table with a header. A record is an object with these properties, or an array in this order. */
export function toCsv<const Column extends string>(columns: readonly Column[]): Output<TableRecord<Column>> {
  const line = (record: TableRecord<Column>): string => {
    checkCellCount(record, columns);
    let text = '';
    for (let i = 0; i < columns.length; i++) {
      const cell = formatCsvCell(toCell(getColumnValue(record, columns, i)));
      text = i === 0 ? cell : `${text},${cell}`;
    }
    // A row of one empty cell would be read as a blank line.
    return text === '' ? '""\n' : `${text}\n`;
  };
  return { extension: 'csv', header: line(columns), line };
}

/** Throws if a record is an array with the wrong number of cells. */
export function checkCellCount(record: TableRecord<string>, columns: readonly string[]): void {
  if (Array.isArray(record) && record.length !== columns.length)
    throw new TypeError(`Expected ${columns.length} cells, and got ${record.length}.`);
}

/** A record's value for the column at `index`. It throws if an object lacks that property. */
export function getColumnValue(record: TableRecord<string>, columns: readonly string[], index: number): unknown {
  if (Array.isArray(record)) return record[index];
  const column = columns[index];
  const value = typeof record === 'object' ? (record as Record<string, unknown> | null)?.[column] : undefined;
  if (value === undefined && !(column in Object(record))) throw new TypeError(`A record has no ${column} to write.`);
  return value;
}

function toCell(value: unknown): Cell {
  if (typeof value !== 'object' || value === null) return value as Cell;
  return value instanceof Date ? value.toISOString() : formatJson(value);
}

function formatTsvCell(value: unknown): string {
  if (typeof value === 'number') return `${value}`;
  const text = `${toCell(value) ?? ''}`;
  return TSV_SPECIAL.test(text) ? text.replace(new RegExp(TSV_SPECIAL, 'g'), (special) => TSV_ESCAPES[special]) : text;
}
