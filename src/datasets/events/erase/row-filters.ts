// Which rows an erasure removes, from a local file or from a table in HDFS.
import type { StoredSchema } from '../../../pipeline/tables/stored-schema.ts';
import type { ErasedIdMatcher } from './matcher.ts';

/** The column that makes a built-in table a per-user one. */
export const USER_ID_COLUMN = 'user_id';

/** A row's cells with their columns' names. A format without names has empty ones. */
export type NamedCells = (readonly [column: string, text: string])[];

/** The stored schema of a user's table. `userColumn` is declared to hold user ids. */
export type UserTableSchema = StoredSchema & { userColumn?: string };

/** Whether a row of a built-in table belongs to an erased user. */
export function hasErasedUser(matcher: ErasedIdMatcher, cells: NamedCells): boolean {
  return cells.some(([column, text]) => column === USER_ID_COLUMN && matcher.isErasedUser(text));
}

/** Finds the erased people's rows in the output of a user's job, metric or model. */
export class UserRowFilter {
  /** A row that stays has a value that equals an erased id, in a column of unknown meaning. */
  hasPossibleMatch = false;
  readonly #matcher: ErasedIdMatcher;
  readonly #userColumn?: string;
  readonly #otherColumns: Set<string>;

  constructor(matcher: ErasedIdMatcher, schema?: UserTableSchema) {
    this.#matcher = matcher;
    this.#userColumn = schema?.userColumn;
    // A stored type other than text is no id, unless the column's name says so.
    this.#otherColumns = new Set(
      schema?.columns.filter(({ name, type }) => type !== 'varchar' && !/id$/i.test(name)).map(({ name }) => name),
    );
  }

  isRemoved(cells: NamedCells): boolean {
    const match = this.#matcher.matchRow(cells, this.#userColumn);
    this.hasPossibleMatch ||=
      match === 'possible' &&
      this.#matcher.matchRow(cells.filter(([column]) => !this.#otherColumns.has(column))) === 'possible';
    return match === 'certain';
  }
}
