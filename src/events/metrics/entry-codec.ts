// An encoded entry is the lengths of its key and of its sums, in four bytes each, then the key and the sums. Encoded keys
// sort bytewise as their cells do, so entries are sorted and merged without being decoded.
import { getMaxByteLength, readInt32, writeData } from '../../formats/bytes/ascii.ts';
import type { ByteBuilder } from '../../formats/bytes/byte-builder.ts';
import type { EntryKey } from './metric.ts';

export const ENTRY_HEADER_BYTES = 8;

/** The first byte of a key's cell. A number is a big-endian double, and text is UTF-8 up to a zero byte. */
const [NUMBER_CELL, TEXT_CELL] = [1, 2];
/** Follows a zero byte that is part of the text. UTF-8 never uses it. */
const ESCAPE = 0xff;
/** A sum below this is one byte. Any other is one of the two markers, and then its value. */
const [INTEGER_SUM, DOUBLE_SUM] = [0xfe, 0xff];
const MAX_NUMBER_BYTES = 9;

const double = new DataView(new ArrayBuffer(8));

/** Appends an entry to `output`. */
export function encodeEntry(output: ByteBuilder, key: EntryKey, sums: readonly number[]): void {
  const start = output.length;
  output.reserve(ENTRY_HEADER_BYTES);
  output.length += ENTRY_HEADER_BYTES;
  // The metrics' arrays have several element types, for which V8 does not optimize an iterator.
  for (let index = 0; index < key.length; index++) {
    const cell = key[index];
    if (typeof cell === 'number') encodeNumberCell(output, cell);
    else encodeTextCell(output, cell);
  }
  const keyEnd = output.length;
  // `ByteBuilder.appendRange` may read three bytes past an entry.
  output.reserve(sums.length * MAX_NUMBER_BYTES + 3);
  const { bytes, view } = output;
  let end = keyEnd;
  for (let index = 0; index < sums.length; index++) {
    const sum = sums[index];
    if ((sum | 0) !== sum) {
      bytes[end] = DOUBLE_SUM;
      view.setFloat64(end + 1, sum ?? 0);
      end += 9;
    } else if (sum >>> 0 >= INTEGER_SUM) {
      bytes[end] = INTEGER_SUM;
      view.setInt32(end + 1, sum, true);
      end += 5;
    } else bytes[end++] = sum;
  }
  view.setInt32(start, keyEnd - start - ENTRY_HEADER_BYTES, true);
  view.setInt32(start + 4, end - keyEnd, true);
  output.length = end;
}

/** Reads the encoded entries of a buffer one at a time. */
export class EntryReader {
  bytes: Buffer = Buffer.alloc(0);
  keyStart = 0;
  keyEnd = 0;
  #end = 0;

  open(bytes: Buffer): void {
    this.bytes = bytes;
    this.#end = 0;
  }

  /** Moves to the next entry, if there is one. */
  next(): boolean {
    const { bytes } = this;
    const start = this.#end;
    if (start === bytes.length) return false;
    this.keyStart = start + ENTRY_HEADER_BYTES;
    this.keyEnd = this.keyStart + readInt32(bytes, start);
    this.#end = this.keyEnd + readInt32(bytes, start + 4);
    return true;
  }

  readKey(): EntryKey {
    const { bytes, keyEnd } = this;
    const key: (string | number)[] = [];
    for (let offset = this.keyStart; offset < keyEnd; ) {
      if (bytes[offset++] === NUMBER_CELL) {
        key.push(decodeNumberCell(bytes, offset));
        offset += 8;
        continue;
      }
      let text = '';
      for (; ; text += '\0', offset++) {
        const start = offset;
        while (bytes[offset] !== 0) offset++;
        text += bytes.toString('utf8', start, offset++);
        if (offset === keyEnd || bytes[offset] !== ESCAPE) break;
      }
      key.push(text);
    }
    return key;
  }

  /** Adds the entry's sums, times `sign`, to `totals`, which grows to their length. */
  addSums(totals: number[], sign: 1 | -1): void {
    const { bytes } = this;
    for (let offset = this.keyEnd, index = 0; offset < this.#end; index++) {
      let sum = bytes[offset++];
      if (sum === INTEGER_SUM) {
        sum = readInt32(bytes, offset);
        offset += 4;
      } else if (sum === DOUBLE_SUM) {
        sum = bytes.readDoubleBE(offset);
        offset += 8;
        if (sign < 0 && !Number.isSafeInteger(sum))
          throw new Error('A metric has sums that are not integers, so they cannot be subtracted exactly.');
      }
      if (index === totals.length) totals.push(0);
      totals[index] = sign > 0 ? totals[index] + sum : totals[index] - sum;
    }
  }
}

/** A positive double sorts bytewise once its sign bit is set, and a negative one once all its bits are inverted. */
function encodeNumberCell(output: ByteBuilder, value: number): void {
  output.reserve(MAX_NUMBER_BYTES);
  const { bytes, view, length } = output;
  // Adding 0 turns -0 into 0.
  double.setFloat64(0, value + 0);
  const mask = value < 0 ? -1 : 0;
  bytes[length] = NUMBER_CELL;
  view.setInt32(length + 1, double.getInt32(0) ^ (mask | (1 << 31)));
  view.setInt32(length + 5, double.getInt32(4) ^ mask);
  output.length += MAX_NUMBER_BYTES;
}

function decodeNumberCell(bytes: Buffer, offset: number): number {
  const mask = bytes[offset] < 0x80 ? -1 : 0;
  double.setInt32(0, bytes.readInt32BE(offset) ^ (mask | (1 << 31)));
  double.setInt32(4, bytes.readInt32BE(offset + 4) ^ mask);
  const value = double.getFloat64(0);
  // V8 keeps the result of `| 0` as a small integer, which is faster to index with and to format.
  return (value | 0) === value ? value | 0 : value;
}

function encodeTextCell(output: ByteBuilder, text: string): void {
  output.reserve(getMaxByteLength(text) + 2);
  const { bytes } = output;
  bytes[output.length++] = TEXT_CELL;
  for (let start = 0; ; bytes[output.length++] = ESCAPE) {
    const end = text.indexOf('\0', start);
    output.length = writeData(bytes, output.length, end < 0 ? text.slice(start) : text.slice(start, end));
    bytes[output.length++] = 0;
    if (end < 0) return;
    start = end + 1;
  }
}
