import { growArray, sliceNumbers } from '../typed-arrays.ts';
import type { Entry, EntryKey } from './metric.ts';

const INITIAL_ROWS = 64;

/** Sums by a key of two 32-bit integers, such as a day and an index in a dictionary. */
export class SumTable {
  /** `width` sums for each key. `getOffset` may replace the array, so read this after calling it. */
  sums: Float64Array;
  readonly #width: number;
  #rowCount = 0;
  /** By row: the two parts of its key, and the last user that `countUser` saw. */
  #rows = new Int32Array(3 * INITIAL_ROWS);
  /** A row's number plus one, with open addressing. */
  #slots = new Int32Array(4 * INITIAL_ROWS);
  #lastRow = 0;

  constructor(width: number) {
    this.#width = width;
    this.sums = new Float64Array(width * INITIAL_ROWS);
  }

  get bytes(): number {
    return this.sums.byteLength + this.#rows.byteLength + this.#slots.byteLength;
  }

  /** Where a key's sums start. A new key's are zeros. */
  getOffset(first: number, second = 0): number {
    const slot = this.#findSlot(first, second);
    this.#lastRow = this.#slots[slot] === 0 ? this.#addRow(slot, first, second) : this.#slots[slot] - 1;
    return this.#lastRow * this.#width;
  }

  /** 1 if the key of the last `getOffset` has not had this user yet, else 0. Each user's calls must be consecutive. */
  countUser(user: number): number {
    const index = 3 * this.#lastRow + 2;
    const isNew = +(this.#rows[index] !== user);
    this.#rows[index] = user;
    return isNew;
  }

  *listEntries(getKey: (first: number, second: number) => EntryKey): Generator<Entry> {
    for (let row = 0; row < this.#rowCount; row++) {
      const sums = sliceNumbers(this.sums, row * this.#width, (row + 1) * this.#width);
      yield [getKey(this.#rows[3 * row], this.#rows[3 * row + 1]), sums];
    }
  }

  #findSlot(first: number, second: number): number {
    const slots = this.#slots;
    const rows = this.#rows;
    const hash = Math.imul(Math.imul(first, 0x9e3779b1) ^ second, 0x85ebca6b);
    for (let slot = (hash ^ (hash >>> 15)) & (slots.length - 1); ; slot = (slot + 1) & (slots.length - 1)) {
      const index = 3 * (slots[slot] - 1);
      if (index < 0 || (rows[index] === first && rows[index + 1] === second)) return slot;
    }
  }

  #addRow(slot: number, first: number, second: number): number {
    const row = this.#rowCount++;
    if (3 * row === this.#rows.length) {
      this.#rows = growArray(this.#rows, 0);
      this.sums = growArray(this.sums, 0);
    }
    this.#rows[3 * row] = first;
    this.#rows[3 * row + 1] = second;
    this.#rows[3 * row + 2] = -1;
    this.#slots[slot] = row + 1;
    if (2 * this.#rowCount > this.#slots.length) {
      this.#slots = new Int32Array(2 * this.#slots.length);
      for (let other = 0; other <= row; other++)
        this.#slots[this.#findSlot(this.#rows[3 * other], this.#rows[3 * other + 1])] = other + 1;
    }
    return row;
  }
}
