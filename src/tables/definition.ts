/**
 * The type of a column. `count` is an integer that is not negative. `money` has two decimals and `quantity` up to four,
 * and both may be negative. A cell of any type but a key's may be empty.
 */
export type ColumnType =
  'text' | 'count' | 'day' | 'boolean' | 'decimal2' | 'decimal4' | 'decimal6' | 'money' | 'quantity';

export type Columns = Readonly<Record<string, ColumnType>>;

/** A row as it is read from a table's file. Counts are numbers, or null where empty; other cells are their exact text. */
export type TableRow<C extends Columns = Columns> = {
  [Name in keyof C]: ColumnType extends C[Name] ? string | number | null : C[Name] extends 'count' ? number : string;
};

/** A rule for each row of one table. The gate evaluates it in one pass over the table's file. */
export interface RowCheck<C extends Columns = Columns> {
  /** `hard`, the default, stops publishing. `soft` only warns. */
  level?: 'hard' | 'soft';
  /** The group under which the report lists the check. The default is `validity`. */
  domain?: 'completeness' | 'validity' | 'consistency' | 'business';
  /** Describes how the row violates the rule, or returns undefined. */
  findViolation(row: TableRow<C>): string | undefined;
}

/** The one definition of a published table, from which its file, SQL types, checks and verification are derived. */
export interface TableDefinition<C extends Columns = Columns> {
  /** The file is `NAME.csv`, and the SQL view is `NAME`. */
  name: string;
  /** In the order of the file. */
  columns: C;
  /** The columns that identify a row. */
  key: readonly string[];
  /** The order of the rows: by `key` (the default), as the table's code writes them, or by columns (`-` for descending). */
  order?: 'key' | 'unspecified' | readonly string[];
  /** The verification engines that compute the table again, such as `hive`. */
  verifiers?: readonly string[];
  /** By check name. */
  checks?: Readonly<Record<string, RowCheck<C>>>;
}
