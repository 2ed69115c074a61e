import type { Cell } from '../formats/csv/format.ts';

/** A column and its type, in DuckDB's spelling. */
export interface SqlColumn {
  name: string;
  type: string;
}

/** The result of a SQL query. Its rows are fetched as they are read, so it can be consumed once. */
export interface QueryResult {
  /** The types are in lower case. */
  columns: SqlColumn[];
  rows: AsyncIterable<unknown[]>;
  /** The rows as CSV lines, where the engine formats them faster than `formatCsvLine`. */
  csvLines?: AsyncIterable<string>;
  writeParquet(file: string): Promise<void>;
}

/** Formats a value of a result as JSON. Integers and decimals keep every digit, and dates and times are strings. */
export function formatJsonValue(value: unknown): string {
  if (typeof value === 'bigint') return String(value);
  if (typeof value === 'number' && !Number.isFinite(value)) return `"${value}"`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(formatJsonValue)}]`;
  if (isPlainObject(value))
    return `{${Object.entries(value).map(([name, item]) => `${JSON.stringify(name)}:${formatJsonValue(item)}`)}}`;
  // The rest are DuckDB's classes: lists, structs and maps, decimals, and scalars with a text form.
  if ('items' in value) return formatJsonValue(value.items);
  if ('entries' in value) return formatJsonValue(value.entries);
  return 'scale' in value ? String(value) : JSON.stringify(String(value));
}

/** The text of a value that is not null. DuckDB's values implement `toString`, and Trino's arrays and maps are JSON. */
export function formatTextValue(value: unknown): string {
  return Array.isArray(value) || isPlainObject(value) ? formatJsonValue(value) : String(value);
}

/** A value as a cell of a CSV file or of a table on the terminal. */
export function toCsvCell(value: unknown): Cell {
  return typeof value === 'object' && value !== null ? formatTextValue(value) : (value as Cell);
}

/** The columns' names, with a numeric suffix on each repeated one. */
export function listDistinctNames(columns: readonly SqlColumn[]): string[] {
  const usedNames = new Set<string>();
  return columns.map(({ name }) => {
    let candidate = name;
    for (let suffix = 1; usedNames.has(candidate.toLowerCase()); suffix++) candidate = `${name}_${suffix}`;
    usedNames.add(candidate.toLowerCase());
    return candidate;
  });
}

function isPlainObject(value: unknown): boolean {
  return typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}
