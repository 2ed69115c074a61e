import { type Field, type FieldMap, LINE_FIELDS, listFieldEntries } from '../fields.ts';
import { type Layout, normalizeName } from '../layout/layout.ts';
import { trimCell } from '../layout/split-line.ts';
import type { Reason } from '../model.ts';
import { ADAPTERS } from '../sources/vendors/adapters.ts';
import { InvalidJsonError } from '../sources/vendors/read-column.ts';
import { KeySpellings } from './key-spellings.ts';
import type { RawLine } from './raw-rows.ts';
import { type EventRecord, getMember, INVALID_JSON, isEntryList, parseEmbeddedJson } from './record-paths.ts';

/** A row's mapped fields as text. Those of a line are the first line's. */
export interface RowFields {
  values: FieldMap<string>;
  extraLines?: RawLine[];
  /** Why a value cannot be read, which makes the row `malformed`. */
  problem?: Reason;
  /** A value is a number that a double may not hold as it was written. */
  hasInexactNumber?: boolean;
}

/** A record's layout, as far as it maps fields. */
export type RecordMapping = Pick<Layout, 'paths' | 'constants' | 'lateKeys' | 'mayHaveSeveralLines' | 'adapter'>;

const MAX_CACHED_KEYS = 10_000;

/** Takes the mapped fields out of records. */
export class RecordFieldReader {
  /** The layout's paths, and those of the keys that appeared after the sample. A new key replaces the object. */
  paths: FieldMap<string[][]> = {};
  readonly #mapping: RecordMapping;
  readonly #onLateField: (field: Field) => boolean;
  readonly #spellings: KeySpellings;
  readonly #seenKeys = new Set<string>();
  #entries: { field: Field; paths: string[][]; isRepeated: boolean }[] = [];
  /** The length of the longest array that the record's line fields have led through. */
  #lineCount = 0;

  /** `onLateField` is told of a field that the layout lacks and a record has, and returns whether to read it. */
  constructor(mapping: RecordMapping, onLateField: (field: Field) => boolean = () => true) {
    this.#mapping = mapping;
    this.#onLateField = onLateField;
    this.#spellings = new KeySpellings(mapping.paths ?? {});
    this.#setPaths(mapping.paths ?? {});
  }

  read(input: EventRecord): RowFields {
    for (const key in input) if (!this.#seenKeys.has(key)) this.#addKey(key);
    const row: RowFields = { values: {} };
    const record = this.#mapping.adapter ? addDerivedColumns(input, this.#mapping.adapter, row) : input;
    this.#lineCount = 0;
    for (const { field, paths, isRepeated } of this.#entries)
      row.values[field] = this.#readValue(record, paths, isRepeated ? 0 : undefined, row);
    if (this.#lineCount > 1) {
      const { constants } = this.#mapping;
      const readLine = (line: number) =>
        LINE_FIELDS.map((field) => constants[field] ?? this.#readValue(record, this.paths[field] ?? [], line, row));
      row.extraLines = Array.from({ length: this.#lineCount - 1 }, (_, index) => readLine(index + 1) as RawLine);
    }
    return row;
  }

  /**
   * The text of the first path that has a value. Of an array on the way it takes the element `line`. After a path through
   * an array, paths outside one do not count: an order's `price` is not that of a product that has none.
   */
  #readValue(record: EventRecord, paths: string[][], line: number | undefined, row: RowFields): string {
    let hasElements = false;
    for (const path of paths) {
      let value: unknown = record;
      let isElement = false;
      for (let depth = 0; depth < path.length && value !== undefined; depth++) {
        value =
          getMember(value, path[depth]) ?? (depth > 0 ? this.#spellings.findMember(value, path[depth]) : undefined);
        const isLast = depth === path.length - 1;
        if (!isLast) value = parseEmbeddedJson(value);
        if (value === INVALID_JSON) row.problem = 'invalid_json';
        if (!Array.isArray(value) || (!isLast && isEntryList(value))) continue;
        if (line === undefined && value.length > 0) row.problem = 'nested_value';
        if (line === 0 && !isElement) this.#lineCount = Math.max(this.#lineCount, value.length);
        isElement ||= value.length > 0;
        value = value[line ?? 0];
      }
      hasElements ||= isElement;
      const text = isElement || !hasElements ? formatValue(value, row) : '';
      if (text !== '') return text;
    }
    return '';
  }

  #setPaths(paths: FieldMap<string[][]>): void {
    const repeatedFields: readonly Field[] = this.#mapping.mayHaveSeveralLines ? LINE_FIELDS : [];
    this.paths = paths;
    this.#entries = listFieldEntries(paths).map(([field, alternatives]) => {
      return { field, paths: alternatives, isRepeated: repeatedFields.includes(field) };
    });
  }

  #addKey(key: string): void {
    if (this.#seenKeys.size < MAX_CACHED_KEYS) this.#seenKeys.add(key);
    const field = getLateField(this.#mapping, key);
    if (field === undefined) return;
    const paths = this.paths[field] ?? [];
    if (paths.some(([first]) => first === key) || !this.#onLateField(field)) return;
    this.#setPaths({ ...this.paths, [field]: [...paths, [key]] });
  }
}

/** The field that a top-level key would hold, if it first appears after the sample. */
export function getLateField({ lateKeys = {} }: RecordMapping, key: string): Field | undefined {
  const name = normalizeName(key);
  return Object.hasOwn(lateKeys, name) ? lateKeys[name] : undefined;
}

function addDerivedColumns(record: EventRecord, adapter: string, row: RowFields): EventRecord {
  try {
    record.derived = ADAPTERS[adapter](record);
  } catch (error) {
    if (!(error instanceof InvalidJsonError)) throw error;
    row.problem = 'invalid_json';
  }
  return record;
}

function formatValue(value: unknown, row: RowFields): string {
  if (typeof value === 'string') return trimCell(value);
  if (value === null || value === undefined) return '';
  if (value instanceof Date) return Number.isNaN(value.getTime()) ? 'Invalid Date' : value.toISOString();
  // Temporal's values and other classes that define their text, such as a decimal library's.
  const isNested = typeof value === 'object' && !('toJSON' in value && typeof value.toJSON === 'function');
  if (isNested) row.problem = 'nested_value';
  const text = isNested ? '' : String(value);
  if (typeof value === 'number' && !Number.isSafeInteger(value) && (text.length > 15 || text.includes('e')))
    row.hasInexactNumber = true;
  return text;
}
