import type { FieldMap, SourceField } from '../fields.ts';
import type { AnyBehavior } from '../model.ts';

/**
 * Where a field comes from: names or paths of which the first that is there counts, a column number from 1, a constant,
 * or the usual names in groups of equal likelihood.
 */
export type ColumnSpec = string[] | number | { value: string } | { rankedNames: string[][] };

/** The settings that a source has, and that the config and the flags may override. */
export interface SourceOptions {
  behaviors?: Record<string, AnyBehavior>;
  ignored?: string[];
  dimensions?: Record<string, ColumnSpec>;
  timeFormat?: string;
  timezone?: string;
  /** The zone of the times that are written without an offset, where that is not `timezone`. */
  inputTimezone?: string;
  from?: string;
  to?: string;
  deduplicate?: boolean;
  /** An order's event name, ids, currency and dimensions may be only on its first line. */
  fillDown?: boolean;
  encoding?: string;
  nullValues?: string[];
  /** The path of a module whose default export is a `Transform`. */
  transform?: string;
}

/** A kind of event log. */
export interface Source extends SourceOptions {
  columns: Partial<Record<SourceField, ColumnSpec>>;
  /** Further columns that a file must have for it to select this source. Each entry lists alternatives. */
  requiredColumns?: string[][];
  /** Each field's column from 0, in this source's files once they have lost their header. */
  headerlessColumns?: FieldMap<number>;
  /** The same source's other exports, whose columns have other names. */
  otherForms?: Pick<Source, 'columns' | 'requiredColumns'>[];
  /** An export without a header or quoting that is known by its width, and the names of its columns by index. */
  fixedTable?: { separator: string; width: number; columnNames: Record<number, string> };
  /** The key of the function in `ADAPTERS` that computes the columns `derived.*`. */
  adapter?: string;
  /** It is an analytics product's export. */
  isVendor?: boolean;
  /** The user wrote it, so a column that it names and the input lacks is an error. */
  isUserDefined?: boolean;
}
