import { InputError } from '../../support/errors.ts';
import { type Field, listFieldEntries } from '../fields.ts';
import { type DelimitedLayout, type Layout, LINE_END_SUBSTITUTES, normalizeName } from '../layout/layout.ts';
import {
  parseExactIntegers,
  parseJsonObject,
  parseNumbersAsText,
  removeByteOrderMark,
  splitDoubledQuotes,
  splitJsonDocuments,
  splitLine,
  trimCell,
} from '../layout/split-line.ts';
import type { Reason } from '../model.ts';
import type { RawLine } from './raw-rows.ts';
import { RecordFieldReader, type RowFields } from './record-fields.ts';
import type { EventRecord } from './record-paths.ts';
import { applyTransform, type Transform } from './transform.ts';

/** Matches most times, and no usual column name. */
const STARTS_WITH_YEAR = /^\d{4}/;

type RowFormat = Pick<
  DelimitedLayout,
  'separator' | 'width' | 'isUnquoted' | 'hasSubstitutedLineEnds' | 'hasDoubledQuotes'
>;

/** A line that cannot be split into its fields. */
export interface MalformedLine {
  malformed: Reason;
  /** Its cells as far as they can be told apart, from which its event name can be guessed. */
  cells?: string[];
}

export interface LineReaderOptions {
  /** What messages and the transform call the file. */
  file: string;
  transform?: Transform;
  onLateField?(field: Field): boolean;
}

/** The plain reader, which defines what one data line of a layout means. */
export class LineReader {
  readonly #layout: Layout;
  readonly #options: LineReaderOptions;
  readonly #records: RecordFieldReader;
  readonly #columns: [Field, number][];
  readonly #headerNames: Set<string>;

  constructor(layout: Layout, options: LineReaderOptions) {
    this.#layout = layout;
    this.#options = options;
    this.#records = new RecordFieldReader(layout, options.onLateField);
    this.#columns = layout.format === 'delimited' ? listFieldEntries(layout.columns) : [];
    const hasHeader = layout.format === 'delimited' && layout.header !== undefined;
    this.#headerNames = new Set(hasHeader ? layout.columnNames.map(normalizeName).filter(Boolean) : []);
  }

  /** The layout, with the keys that have appeared since the sample. */
  get layout(): Layout {
    return this.#layout.paths ? { ...this.#layout, paths: this.#records.paths } : this.#layout;
  }

  /** The line's rows: one, or any number where there is a transform. */
  read(line: string): RowFields[] | MalformedLine {
    const layout = this.#layout;
    if (layout.format === 'json') return this.#readJson(line);
    const cells = splitDataLine(line, layout);
    if (cells?.length !== layout.width) {
      if (cells) this.#refuseOtherHeader(cells);
      return { malformed: cells ? 'field_count' : 'open_quote', cells: cells ?? line.split(layout.separator) };
    }
    const time = cells[layout.columns.time ?? 0];
    if (!STARTS_WITH_YEAR.test(time) && this.#headerNames.has(normalizeName(time))) this.#refuseOtherHeader(cells);
    if (layout.paths) return this.#readRecord(createRecord(layout.columnNames, cells));
    const row: RowFields = { values: {} };
    for (const [field, column] of this.#columns) row.values[field] = cells[column];
    const extraLines = layout.hasExtraLines && cells[layout.width - 1];
    if (extraLines) row.extraLines = JSON.parse(extraLines).map((line: RawLine) => line.map(trimCell));
    return [row];
  }

  #readJson(line: string): RowFields[] | MalformedLine {
    const isComputed = this.#layout.hasTransform || this.#layout.adapter;
    const record = parseJsonObject(line, isComputed ? parseExactIntegers : JSON.parse);
    if (!record) {
      const documents = splitJsonDocuments(line);
      if (documents.length < 2) return { malformed: 'invalid_json', cells: line.split('"') };
      return documents.flatMap((document) => this.#readJson(document) as RowFields[]);
    }
    if (isComputed) return this.#readRecord(record);
    const row = this.#records.read(record);
    return [row.hasInexactNumber ? this.#records.read(parseJsonObject(line, parseNumbersAsText) as EventRecord) : row];
  }

  #readRecord(record: EventRecord): RowFields[] {
    const { transform, file } = this.#options;
    const records = transform && this.#layout.hasTransform ? applyTransform(transform, record, file) : [record];
    try {
      return records.map((one) => this.#records.read(one));
    } catch (error) {
      throw error instanceof InputError ? new InputError(`${file}: ${error.message}`) : error;
    }
  }

  /** The rows under a header that differs from the first would be read from the wrong columns. */
  #refuseOtherHeader(cells: string[]): void {
    const names = cells.map(normalizeName);
    const knownCount = names.filter((name) => this.#headerNames.has(name)).length;
    if (knownCount < 3 || knownCount * 2 <= this.#headerNames.size) return;
    const { columnNames } = this.#layout as DelimitedLayout;
    if (names.join() === columnNames.map(normalizeName).join()) return;
    throw new InputError(
      `${this.#options.file} has a second header, with other columns than its first: ${cells.slice(0, 20).join(', ')}. ` +
        'Pass the exports as separate files, since each file has its own header.',
    );
  }
}

/** The records on these lines: JSON objects, or the rows of `table`. Any other line is omitted. */
export function parseRecords(
  lines: readonly string[],
  table?: RowFormat & Pick<DelimitedLayout, 'columnNames' | 'header'>,
): EventRecord[] {
  if (!table) return lines.flatMap(parseJsonRecords);
  return lines.flatMap((line) => {
    const cells = removeByteOrderMark(line) === table.header ? undefined : splitDataLine(line, table);
    return cells?.length === table.width && cells.some(Boolean) ? [createRecord(table.columnNames, cells)] : [];
  });
}

function parseJsonRecords(line: string): EventRecord[] {
  const record = parseJsonObject(line, parseExactIntegers);
  if (record) return [record];
  const records = splitJsonDocuments(line).map((document) => parseJsonObject(document, parseExactIntegers));
  return records.filter((one) => one !== undefined);
}

/** A delimited row as a record. */
function createRecord(names: readonly string[], cells: readonly string[]): EventRecord {
  return Object.fromEntries(names.map((name, column) => [name, cells[column]]));
}

/** A data line's cells, or undefined where a quote is left open. */
function splitDataLine(line: string, table: RowFormat): string[] | undefined {
  const { separator, width, isUnquoted, hasSubstitutedLineEnds } = table;
  let text = removeByteOrderMark(line);
  if (isUnquoted) return text.split(separator).map(trimCell);
  if (hasSubstitutedLineEnds)
    for (const [lineEnd, substitute] of Object.entries(LINE_END_SUBSTITUTES))
      text = text.replaceAll(substitute, lineEnd);
  return table.hasDoubledQuotes ? splitDoubledQuotes(text, separator) : splitLine(text, separator, width);
}
