import { InputError } from '../../support/errors.ts';
import type { Entry, EntryKey } from '../metrics/metric.ts';
import { addMoney, MONEY_SCALE } from '../money.ts';
import { growArray, sliceNumbers } from '../typed-arrays.ts';
import { createCellError, RowReader, toCell, toCount, toScaledInteger } from './cells.ts';
import type { SumLayout } from './sum-layout.ts';
import type { RowSink } from './user-fold.ts';

/** About what a key takes in the maps, apart from its text. */
const BYTES_PER_KEY_COLUMN = 120;

/** One level for each key column. The last level's values are row numbers. */
type KeyTree = Map<unknown, KeyTree | number>;

/** Adds up the emitted rows by key. */
export class SumSink implements RowSink {
  readonly #layout: SumLayout;
  readonly #reader: RowReader;
  readonly #tree: KeyTree = new Map();
  /** By row number. */
  readonly #keys: EntryKey[] = [];
  #sums = new Float64Array(1024);
  #keyBytes = 0;

  constructor(layout: SumLayout) {
    this.#layout = layout;
    this.#reader = new RowReader(layout.columns);
  }

  addRow(row: unknown): void {
    const { counts, amounts, derived, width } = this.#layout;
    const values = this.#reader.read(row);
    const start = (this.#findRow(values) ?? this.#addKey(values)) * width;
    const sums = this.#sums;
    sums[start]++;
    for (let position = 0; position < counts.length; position++) {
      const column = counts[position];
      sums[start + column.offset] += toCount(values[column.index] ?? 0, column);
    }
    for (let position = 0; position < amounts.length; position++) {
      const column = amounts[position];
      const value = values[column.index] ?? 0;
      if (value !== 0) addMoney(sums, start + column.offset, toScaledInteger(value, MONEY_SCALE, column));
    }
    for (let position = 0; position < derived.length; position++) {
      const { name, type, index } = derived[position];
      if (values[index] !== undefined)
        throw new InputError(`The column ${name} is a ${type}, which is not summed. Fill it in finish.`);
    }
  }

  *listEntries(): Generator<Entry> {
    const { width } = this.#layout;
    for (const [row, key] of this.#keys.entries())
      yield [key, sliceNumbers(this.#sums, row * width, (row + 1) * width)];
  }

  getBytes(): number {
    return this.#sums.byteLength + this.#keyBytes;
  }

  #findRow(values: readonly unknown[]): number | undefined {
    const { keys } = this.#layout;
    let node = keys.length === 0 ? this.#tree.get(undefined) : this.#tree;
    for (let position = 0; position < keys.length && node !== undefined; position++)
      node = (node as KeyTree).get(values[keys[position].index]);
    return node as number | undefined;
  }

  /** A key is validated only here, when it first appears. */
  #addKey(values: readonly unknown[]): number {
    const { keys, width } = this.#layout;
    const path = keys.map(({ index }) => values[index]);
    const key = keys.map((column, position) => {
      if (path[position] === undefined || path[position] === null)
        throw createCellError(path[position], column, 'a value, as part of the key');
      return toCell(path[position], column) as string | number;
    });
    let node = this.#tree;
    for (const value of path.slice(0, -1)) node = node.getOrInsertComputed(value, () => new Map()) as KeyTree;
    const row = this.#keys.push(key) - 1;
    node.set(path.at(-1), row);
    for (const cell of key) this.#keyBytes += BYTES_PER_KEY_COLUMN + 2 * String(cell).length;
    if ((row + 1) * width > this.#sums.length) this.#sums = growArray(this.#sums, (row + 1) * width);
    return row;
  }
}
