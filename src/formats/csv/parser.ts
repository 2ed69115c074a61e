import { InputError } from '../../support/errors.ts';
import { CR, LF, QUOTE } from '../bytes/ascii.ts';
import { parseShortDecimal } from '../bytes/decimal.ts';
import { parseIsoTime } from '../bytes/iso-time.ts';
import { TextSlicer } from '../bytes/text-slicer.ts';
import { findCandidates, MASK_BYTES } from './candidates.ts';
import { unescapeFormula } from './format.ts';

const APOSTROPHE = 0x27;
const EMPTY = Buffer.alloc(0);

/**
 * Parses RFC 4180 rows from UTF-8 chunks of whole lines. It finds every cell's bounds, and creates strings only for the
 * cells that are requested. The CSV libraries are either asynchronous or several times slower.
 */
export class CsvParser {
  /** The current chunk, after any row that the previous chunk left incomplete. */
  bytes: Buffer = EMPTY;
  /** The bounds of the current row in `bytes`, without its line terminator. */
  rowStart = 0;
  rowEnd = 0;
  cellCount = 0;
  readonly #separator: Buffer;
  readonly #slicer = new TextSlicer(true);
  #view: DataView = new DataView(EMPTY.buffer);
  #position = 0;
  #isAsciiRow = true;
  /** Each cell's start, then the start that one more cell would have. */
  #cellStarts: Int32Array = new Int32Array(64);
  #incompleteRow: Buffer = EMPTY;

  constructor(separator = ',') {
    this.#separator = Buffer.from(separator);
  }

  /** The size of a row that a quoted cell continues in the next chunk, or 0. */
  get incompleteRowBytes(): number {
    return this.#incompleteRow.length;
  }

  /** Supplies the next chunk, once `nextRow` has returned false. It must stay unchanged until then. */
  push(chunk: Buffer): void {
    this.bytes = this.incompleteRowBytes > 0 ? Buffer.concat([this.#incompleteRow, chunk]) : chunk;
    this.#view = new DataView(this.bytes.buffer, this.bytes.byteOffset, this.bytes.length);
    this.#slicer.reset(this.bytes);
    this.#incompleteRow = EMPTY;
    this.#position = 0;
  }

  /** Moves to the chunk's next complete row, if it has one. A blank line is a row of one empty cell. */
  nextRow(): boolean {
    const view = this.#view;
    const length = this.bytes.length | 0;
    const separatorByte = this.#separator[0];
    const separatorLength = this.#separator.length | 0;
    let cellStart = this.#position;
    if (cellStart >= length) return false;
    let cellStarts = this.#cellStarts;
    this.rowStart = cellStarts[0] = cellStart;
    this.#isAsciiRow = true;
    let cellCount = 1;
    for (let position = cellStart; ; position = (position + MASK_BYTES) | 0) {
      if (cellCount + MASK_BYTES >= cellStarts.length) cellStarts = this.#growCellStarts();
      for (let mask = findCandidates(view, position, length, separatorByte); mask !== 0; mask &= (mask - 1) | 0) {
        const offset = (position + 31 - Math.clz32(mask & ((0 - mask) | 0))) | 0;
        const byte = offset < length ? view.getUint8(offset) : LF;
        if (byte === separatorByte && (separatorLength === 1 || (offset >= cellStart && this.#isSeparator(offset)))) {
          cellStart = (offset + separatorLength) | 0;
          cellStarts[cellCount++] = cellStart;
        } else if (byte === LF || byte === CR) {
          cellStarts[cellCount] = offset + separatorLength;
          this.cellCount = cellCount;
          this.rowEnd = offset;
          this.#position = offset + (byte === CR && offset + 1 < length && view.getUint8(offset + 1) === LF ? 2 : 1);
          return true;
        } else if (byte === QUOTE && offset === cellStart) {
          const cellEnd = this.#skipQuotedCell(offset);
          if (cellEnd < 0) return false;
          position = cellEnd - MASK_BYTES;
          break;
        } else if (byte > 0x7f) this.#isAsciiRow = false;
      }
    }
  }

  /** The exact text of one of the current row's cells: unquoted, and without the `'` that escapes a formula. */
  getCell(index: number): string {
    const start = this.#cellStarts[index];
    const end = this.#cellStarts[index + 1] - this.#separator.length;
    if (start === end) return '';
    const first = this.bytes[start];
    if (first === QUOTE) {
      const text = this.#slicer.sliceUtf8(start + 1, end - 1);
      return unescapeFormula(text.includes('"') ? text.replaceAll('""', '"') : text);
    }
    const text = this.#isAsciiRow ? this.#slicer.sliceAscii(start, end) : this.#slicer.sliceUtf8(start, end);
    return first === APOSTROPHE ? unescapeFormula(text) : text;
  }

  /** A cell's value if it is a short, unquoted decimal number, or NaN. It creates no string. */
  getShortDecimal(index: number): number {
    return parseShortDecimal(this.bytes, this.#cellStarts[index], this.#cellStarts[index + 1] - this.#separator.length);
  }

  /** A cell's Unix milliseconds if it is an unquoted time in the form of `toISOString`, or NaN. It creates no string. */
  getIsoTime(index: number): number {
    return parseIsoTime(this.bytes, this.#cellStarts[index], this.#cellStarts[index + 1] - this.#separator.length);
  }

  /** All of the current row's cells. */
  getCells(): string[] {
    const cells: string[] = new Array(this.cellCount);
    for (let i = 0; i < cells.length; i++) cells[i] = this.getCell(i);
    return cells;
  }

  #isSeparator(position: number): boolean {
    const separator = this.#separator;
    for (let i = 0; i < separator.length; i++) if (this.bytes[position + i] !== separator[i]) return false;
    return true;
  }

  /** Returns the offset after the closing quote, or -1 after saving the row if the chunk ends first. */
  #skipQuotedCell(start: number): number {
    const { bytes } = this;
    for (let position = start + 1; position < bytes.length; ) {
      if (bytes[position++] !== QUOTE) continue;
      const next = position < bytes.length ? bytes[position] : LF;
      if (next === LF || next === CR || this.#isSeparator(position)) return position;
      if (next !== QUOTE) throw new InputError('A CSV cell has text after its closing quote.');
      position++;
    }
    this.#incompleteRow = Buffer.from(bytes.subarray(this.rowStart));
    this.#position = bytes.length;
    return -1;
  }

  #growCellStarts(): Int32Array {
    const cellStarts = new Int32Array(2 * this.#cellStarts.length);
    cellStarts.set(this.#cellStarts);
    this.#cellStarts = cellStarts;
    return cellStarts;
  }
}
