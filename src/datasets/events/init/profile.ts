import { getColumnName, type InputColumn, listRecordColumns } from '../../../events/layout/input-columns.ts';
import type { EventRecord } from '../../../events/parse/record-paths.ts';
import { selectEvenly } from './sample.ts';

const MAX_RECORDS = 2000;

/** A column of single values, and what it holds in the sample. */
export interface ColumnProfile extends InputColumn {
  name: string;
  /** The name's words in lower case, separated by spaces: `invoice no` for `InvoiceNo`. */
  words: string;
  /** Those that are not empty. */
  values: string[];
  distinctCount: number;
}

/** The columns of these records, nested ones too. */
export function profileColumns(records: readonly EventRecord[]): ColumnProfile[] {
  const valuesByColumn = new Map<InputColumn, string[]>();
  const columns = listRecordColumns(selectEvenly(records, MAX_RECORDS), (column, text) => {
    valuesByColumn.getOrInsert(column, []).push(text);
  });
  const isParent = new Set(columns.map(({ path }) => path.slice(0, -1).join('\0')));
  return columns
    .filter(({ path, isObject }) => !isObject && path.at(-1) !== '' && !isParent.has(path.join('\0')))
    .map((column) => {
      const name = getColumnName(column);
      const values = valuesByColumn.get(column) ?? [];
      return { ...column, name, words: splitWords(name), values, distinctCount: new Set(values).size };
    });
}

/** A name's words in lower case, separated by spaces, whatever its style. */
export function splitWords(name: string): string {
  const separated = name.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ').replace(/[^\p{L}\p{N}]+/gu, ' ');
  return separated.trim().toLowerCase();
}

/** Whether a column has values, and nine in ten of them match `pattern`. Of five or more, one may always differ. */
export function hasMostly({ values }: Pick<ColumnProfile, 'values'>, pattern: RegExp): boolean {
  const maxMismatchCount = Math.max(values.length / 10, values.length >= 5 ? 1 : 0);
  return values.length > 0 && values.filter((value) => !pattern.test(value)).length <= maxMismatchCount;
}
