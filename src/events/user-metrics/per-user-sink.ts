import { formatCsvCell } from '../../formats/csv/format.ts';
import { InputError } from '../../support/errors.ts';
import type { Entry, FoldContext } from '../metrics/metric.ts';
import { type Column, listMetricColumns, RowReader, toCell, toCount } from './cells.ts';
import type { PerUserDefinition } from './definition.ts';
import type { RowSink } from './user-fold.ts';

/** Writes the emitted rows after the user's id, and rejects a repeated key. */
export class PerUserSink implements RowSink {
  readonly #context: FoldContext;
  /** Without the user's column. */
  readonly #columns: Column[];
  readonly #keyColumns: (Column & { index: number })[];
  readonly #reader: RowReader;
  /** The current user's keys so far. */
  readonly #keys = new KeySet();
  #user = 0;
  #userId?: string | number;

  constructor({ columns, key }: PerUserDefinition, context: FoldContext) {
    this.#context = context;
    this.#columns = listMetricColumns(columns).slice(1);
    this.#keyColumns = this.#columns.flatMap((column, index) =>
      key.includes(column.name) ? { ...column, index } : [],
    );
    this.#reader = new RowReader(this.#columns);
  }

  startUser(user: number): void {
    this.#user = user;
    this.#userId = undefined;
    this.#keys.clear();
  }

  addRow(row: unknown): void {
    const { rows } = this.#context;
    const columns = this.#columns;
    const values = this.#reader.read(row);
    this.#addKey(values);
    this.#userId ??= this.#context.getUserId(this.#user);
    rows.startRow(this.#userId);
    for (let index = 0; index < columns.length; index++) {
      const value = values[index];
      if (columns[index].type === 'count' && typeof value === 'number') rows.addCount(toCount(value, columns[index]));
      else rows.addCells(`,${formatCsvCell(toCell(value, columns[index]))}`);
    }
    rows.endRow();
  }

  listEntries(): Entry[] {
    return [];
  }

  getBytes(): number {
    return 0;
  }

  #addKey(values: readonly unknown[]): void {
    const columns = this.#keyColumns;
    const key =
      columns.length === 1
        ? toCell(values[columns[0].index], columns[0])
        : columns.map((column) => formatCsvCell(toCell(values[column.index], column))).join();
    if (this.#keys.add(key as string | number)) return;
    const description = columns.length > 0 ? `with ${columns.map(({ name }) => name)} = ${key}` : 'for one user';
    throw new InputError(`Two rows were emitted ${description}, and the key must be unique.`);
  }
}

/** A set that needs no hashing while keys are added in ascending order, as they usually are. */
class KeySet {
  readonly #ascendingKeys: (string | number)[] = [];
  #ascendingCount = 0;
  #allKeys?: Set<string | number>;

  /** Returns whether the key is new. */
  add(key: string | number): boolean {
    const count = this.#ascendingCount;
    const last = count > 0 ? this.#ascendingKeys[count - 1] : undefined;
    if (!this.#allKeys && (last === undefined || (typeof key === typeof last && key > last))) {
      this.#ascendingKeys[this.#ascendingCount++] = key;
      return true;
    }
    this.#allKeys ??= new Set(this.#ascendingKeys.slice(0, count));
    return this.#allKeys.size < this.#allKeys.add(key).size;
  }

  clear(): void {
    this.#ascendingCount = 0;
    this.#allKeys = undefined;
  }
}
