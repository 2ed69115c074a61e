import { writeFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { formatJsonValue, listDistinctNames, type QueryResult, toCsvCell } from '../engines/query-result.ts';
import { type Cell, formatCsvLine } from '../formats/csv/format.ts';
import { createOutputFile } from '../pipeline/export/output-file.ts';
import { getErrorCode, InputError } from '../support/errors.ts';
import { formatCount } from '../support/format.ts';

/** An aligned table is buffered in memory. */
const MAX_ALIGNED_ROWS = 10_000;
const CHUNK_CHARACTERS = 1 << 16;

/** A text format: what precedes the rows, each row by its index, and what follows them. */
type TextFormat = (result: QueryResult) => {
  head: string;
  formatRow(row: unknown[], index: number): string;
  /** All rows, where the engine has formatted them. */
  lines?: AsyncIterable<string>;
  tail: string;
};

const TEXT_FORMATS = {
  csv: ({ columns, csvLines }) => ({
    head: formatCsvLine(columns.map(({ name }) => name)),
    formatRow: (row) => formatCsvLine(row.map(toCsvCell)),
    lines: csvLines,
    tail: '',
  }),
  json(result) {
    const formatObject = createObjectFormatter(result);
    return { head: '[', formatRow: (row, index) => `${index > 0 ? ',' : ''}\n${formatObject(row)}`, tail: '\n]\n' };
  },
  jsonl(result) {
    const formatObject = createObjectFormatter(result);
    return { head: '', formatRow: (row) => `${formatObject(row)}\n`, tail: '' };
  },
} satisfies Record<string, TextFormat>;

/** The flags of `millrace sql` that choose where a result goes. */
export interface ResultOptions {
  format?: keyof typeof TEXT_FORMATS | 'parquet';
  output?: string;
}

/** Validates the flags, and returns a function that writes a query's result accordingly. */
export function createResultWriter(options: ResultOptions): (result: QueryResult) => Promise<void> {
  const { output } = options;
  const format = options.format ?? (output === undefined ? undefined : inferFormat(output));
  if (format === 'parquet') {
    if (output === undefined) throw new InputError('--format parquet needs --output FILE.');
    return (result) => createOutputFile(output, result.writeParquet);
  }
  if (!format && process.stdout.isTTY) return printAligned;
  return async (result) => {
    const chunks = generateChunks(result, TEXT_FORMATS[format ?? 'csv']);
    if (output !== undefined) return createOutputFile(output, (file) => writeFile(file, chunks));
    await pipeline(chunks, process.stdout, { end: false }).catch((error) => {
      // A reader such as `head` has closed the pipe.
      if (getErrorCode(error) !== 'EPIPE') throw error;
    });
  };
}

function inferFormat(output: string): ResultOptions['format'] {
  const extension = extname(output).slice(1).toLowerCase();
  if (extension === 'parquet' || Object.hasOwn(TEXT_FORMATS, extension)) return extension as ResultOptions['format'];
  throw new InputError(`--output "${output}" does not end in .csv, .json, .jsonl or .parquet. Add --format.`);
}

async function printAligned({ columns, rows }: QueryResult): Promise<void> {
  const { formatTable } = await import('./table.ts');
  const shown: Cell[][] = [];
  for await (const row of rows) if (shown.push(row.map(toCsvCell)) > MAX_ALIGNED_ROWS) break;
  const header = columns.map(({ name }) => name);
  console.log(formatTable(header, shown.slice(0, MAX_ALIGNED_ROWS)));
  if (shown.length > MAX_ALIGNED_ROWS) {
    console.error(
      `These are the first ${formatCount(MAX_ALIGNED_ROWS)} rows. Send the output to a file or a pipe for all.`,
    );
  }
}

async function* generateChunks(result: QueryResult, format: TextFormat): AsyncGenerator<string> {
  const { head, formatRow, lines, tail } = format(result);
  let chunk = head;
  let index = 0;
  for await (const item of lines ?? result.rows) {
    chunk += typeof item === 'string' ? item : formatRow(item, index++);
    if (chunk.length < CHUNK_CHARACTERS) continue;
    yield chunk;
    chunk = '';
  }
  yield chunk + tail;
}

function createObjectFormatter({ columns }: QueryResult): (row: unknown[]) => string {
  const names = listDistinctNames(columns).map((name) => JSON.stringify(name));
  // Trino sends a decimal as a string of digits.
  const formatters = columns.map(({ type }) => (/^decimal\([\d, ]+\)$/.test(type) ? String : formatJsonValue));
  return (row) => `{${row.map((value, index) => `${names[index]}:${formatters[index](value)}`)}}`;
}
