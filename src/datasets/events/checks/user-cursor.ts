import { closeSync, openSync, readSync } from 'node:fs';
import { EVENT_TABLES } from '../../../../jobs/behavior_tables/tables.ts';
import { COMMA, LF, QUOTE } from '../../../formats/bytes/ascii.ts';
import { flagBytesBelow } from '../../../formats/bytes/words.ts';
import { decodeTextCell } from '../../../pipeline/tables/read-rows.ts';
import { getTable, listColumnNames } from '../../../tables/lookup.ts';

const HEADER = `${listColumnNames(getTable(EVENT_TABLES, 'users')).join(',')}\n`;
const BLOCK_BYTES = 1 << 21;
const ZERO = 48;
const HYPHENS = 0x2d2d2d2d;

/** The value of an empty cell. */
export const EMPTY = -1;

/** Indexes into `UserCursor.numbers`, after those of the four behaviours. */
export const [FIRST_TS, LAST_TS, ACTIVE_DAYS, R_SCORE, F_SCORE] = [4, 5, 6, 7, 8];

/** Iterates over the rows of `users.csv` as bytes, without creating strings. It throws at a malformed row. */
export class UserCursor implements Disposable {
  /** The nine cells from `pv` to `f_score`. */
  readonly numbers = new Float64Array(9);
  /** The two halves of the id's hash. */
  high = 0;
  low = 0;
  segmentHash = 0;
  line = 1;

  readonly #file: number;
  /** A word may be loaded from the last byte of a block. */
  readonly #view = new DataView(new ArrayBuffer(BLOCK_BYTES + 3));
  readonly #bytes = Buffer.from(this.#view.buffer, 0, BLOCK_BYTES);
  #rowStart = 0;
  #idEnd = 0;
  #next = 0;
  #wholeLines = 0;
  #filled = 0;

  constructor(path: string) {
    this.#file = openSync(path, 'r');
  }

  /** Moves to the next row, if there is one. */
  advance(): boolean {
    while (this.#next === this.#wholeLines) if (!this.#refill()) return false;
    const bytes = this.#bytes;
    const view = this.#view;
    const numbers = this.numbers;
    let index = this.#next;
    this.#rowStart = index;
    this.line++;

    let high = 0x811c9dc5 | 0;
    let low = 0;
    // Most ids have no comma, quote or space, which all sort before a hyphen, so they are hashed four bytes at a time.
    for (
      let word = view.getInt32(index, true);
      flagBytesBelow(word, HYPHENS) === 0;
      word = view.getInt32(index, true)
    ) {
      high = Math.imul(high ^ (high >>> 13) ^ word, 0x01000193);
      low = Math.imul(low + word, 0x9e3779b1);
      low ^= low >>> 15;
      index += 4;
    }
    let byte = bytes[index++];
    // A quoted id is hashed with its quotes, and may contain commas and line ends.
    for (let isQuoted = false; isQuoted || (byte !== COMMA && byte !== LF); byte = bytes[index++]) {
      if (byte === QUOTE) isQuoted = !isQuoted;
      if (isQuoted && index > this.#wholeLines) this.#throwMalformedRow();
      high = Math.imul(high ^ byte, 0x01000193);
      low = Math.imul(low + byte, 0x9e3779b1);
      low ^= low >>> 15;
    }
    if (byte === LF || index === this.#rowStart + 1) this.#throwMalformedRow();
    this.#idEnd = index - 1;
    this.high = high;
    this.low = low;

    for (let column = 0; column < 9; column++) {
      const start = index;
      let value = 0;
      for (byte = bytes[index++]; (byte - ZERO) >>> 0 < 10; byte = bytes[index++]) value = value * 10 + (byte - ZERO);
      if (byte !== COMMA) this.#throwMalformedRow();
      numbers[column] = index === start + 1 ? EMPTY : value;
    }

    let segment = 0;
    for (byte = bytes[index++]; byte !== LF; byte = bytes[index++]) segment = (segment * 31 + byte) & 0xffffff;
    this.segmentHash = segment;
    this.#next = index;
    return true;
  }

  get id(): string {
    return decodeTextCell(this.#bytes.toString('utf8', this.#rowStart, this.#idEnd));
  }

  get segment(): string {
    return this.#bytes
      .toString('utf8', this.#idEnd, this.#next - 1)
      .split(',')
      .slice(10)
      .join(',');
  }

  [Symbol.dispose](): void {
    closeSync(this.#file);
  }

  #refill(): boolean {
    const bytes = this.#bytes;
    const isFirst = this.#filled === 0;
    const carried = bytes.copy(bytes, 0, this.#wholeLines, this.#filled);
    this.#filled = carried + readSync(this.#file, bytes, carried, bytes.length - carried, null);
    this.#wholeLines = findEndOfRows(bytes.subarray(0, this.#filled));
    this.#next = isFirst ? HEADER.length : 0;
    if (isFirst && bytes.toString('utf8', 0, Math.min(this.#filled, HEADER.length)) !== HEADER) {
      throw new Error(`users.csv does not start with the header ${HEADER.trimEnd()}`);
    }
    if (this.#filled > 0 && this.#wholeLines === 0) throw new Error('users.csv is truncated');
    return this.#filled > 0;
  }

  #throwMalformedRow(): never {
    throw new Error(`users.csv, line ${this.line}, is not a row of ${HEADER.trimEnd()}`);
  }
}

/** The index after the last line end that is outside quotes, or 0 if there is none. */
function findEndOfRows(bytes: Buffer): number {
  let isQuoted = false;
  for (let index = bytes.indexOf(QUOTE); index >= 0; index = bytes.indexOf(QUOTE, index + 1)) isQuoted = !isQuoted;
  for (let index = bytes.length - 1; index >= 0; index--) {
    if (bytes[index] === QUOTE) isQuoted = !isQuoted;
    else if (bytes[index] === LF && !isQuoted) return index + 1;
  }
  return 0;
}
