import type { Field, FieldMap } from '../fields.ts';

/** Where a file keeps its fields. The driver finds it once for each file, and passes it to every task. */
export type Layout = DelimitedLayout | JsonLayout;

interface CommonLayout {
  /** The bytes before this offset are a byte-order mark, titles and the header. */
  dataStart: number;
  /** The fields that are the same in every row: a source's constants, and `key=value` directories. */
  constants: FieldMap<string>;
  /** Where rows are read as records, from JSON, cells of JSON or a transform: each field's paths. The first with a value counts. */
  paths?: FieldMap<string[][]>;
  /** The field that a key would hold, by its normalized name, should it first appear after the sample. */
  lateKeys?: Record<string, Field>;
  hasTransform?: boolean;
  /** The source's `adapter`. */
  adapter?: string;
  mayHaveSeveralLines?: boolean;
  /** The event names of the first rows in lower case, the most frequent first. */
  sampleNames: string[];
  /** The number that tags the file's rows: its index in the plan, or its id in the event store. */
  fileIndex?: number;
}

export interface DelimitedLayout extends CommonLayout {
  format: 'delimited';
  separator: string;
  /** The number of cells in a row. */
  width: number;
  /** Each field's column, from 0. */
  columns: FieldMap<number>;
  /** The header line. It is no data row wherever it recurs, as in files that were joined with `cat`. */
  header?: string;
  /** The columns' names: those of the header, or else their numbers from 1. */
  columnNames: string[];
  /** A quote is an ordinary character. */
  isUnquoted?: boolean;
  /** The file is a working copy whose quoted line ends are replaced by `LINE_END_SUBSTITUTES`. */
  hasSubstitutedLineEnds?: boolean;
  /** A backslash never escapes a quote. */
  hasDoubledQuotes?: boolean;
  /** The last cell is empty, or has an event's lines after the first as JSON, whose quotes keep it from the scanner. */
  hasExtraLines?: boolean;
  /** Where the data lines are packed (see parse/packed.ts), their event names. */
  packedNames?: string[];
}

export interface JsonLayout extends CommonLayout {
  format: 'json';
  paths: FieldMap<string[][]>;
}

/** The control characters that stand for a line end inside quotes in a working copy, since tasks take a line for a row. */
export const LINE_END_SUBSTITUTES: Record<string, string> = { '\n': '\x1e', '\r': '\x1d' };

/** The fields of the five-column layout, in order. */
export const FIVE_COLUMNS = ['user', 'item', 'category', 'behavior', 'time'] as const;

/** Whether the data rows are in the five-column layout, under a header or not. */
export function hasFiveColumnRows(layout: Layout): boolean {
  if (layout.format !== 'delimited' || layout.separator !== ',' || layout.width !== 5) return false;
  const { columns } = layout;
  return Object.keys(columns).length === 5 && FIVE_COLUMNS.every((field, column) => columns[field] === column);
}

/** Whether this is the five-column layout itself: commas, no header, nothing else. */
export function isFiveColumnLayout(layout: Layout): boolean {
  const isBare = layout.format === 'delimited' && layout.header === undefined;
  return isBare && hasFiveColumnRows(layout) && Object.keys(layout.constants).length === 0;
}

/** The fields that a layout maps. */
export function listMappedFields(layout: Layout): Field[] {
  const mapped = layout.paths ?? (layout as DelimitedLayout).columns;
  return Object.keys({ ...mapped, ...layout.constants }) as Field[];
}

/** Each of a run's files has the same names matched again. */
const normalizedNames = new Map<string, string>();
const [MAX_CACHED_NAMES, MAX_CACHED_LENGTH] = [2000, 100];

/** A column's name without its letter case and punctuation, in which `userId` equals `User ID` and `user_id`. */
export function normalizeName(name: string): string {
  const cached = normalizedNames.get(name);
  if (cached !== undefined) return cached;
  const normalized = name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
  if (normalizedNames.size < MAX_CACHED_NAMES && name.length < MAX_CACHED_LENGTH) normalizedNames.set(name, normalized);
  return normalized;
}
