// A pair file is text records of 32-bit integers, of which each two are a pair.
import { ByteBuilder } from '../../formats/bytes/byte-builder.ts';
import { readLines } from '../../formats/bytes/read-lines.ts';
import { decodeRecord, encodeRecord } from '../group/records.ts';

const MAX_INTEGERS_PER_RECORD = 1 << 14;

/** A copy of a record's content. */
export function toIntegers(content: Uint8Array): Int32Array {
  return new Int32Array(new Uint8Array(content).buffer);
}

/** Encodes pairs that are given end to end. */
export function encodePairs(pairs: ArrayLike<number>): Buffer {
  const bytes = new Uint8Array(new Int32Array(pairs).buffer);
  const output = new ByteBuilder();
  for (let start = 0; start < bytes.length; start += 4 * MAX_INTEGERS_PER_RECORD)
    encodeRecord(output, 0, bytes.subarray(start, start + 4 * MAX_INTEGERS_PER_RECORD));
  return output.getContent();
}

/** Passes on each pair in a file. */
export function readPairs(file: string, onPair: (first: number, second: number) => void): void {
  for (const line of readLines(file)) {
    decodeRecord(Buffer.from(`${line}\n`, 'latin1'), 0, (_, content) => {
      const integers = toIntegers(content);
      for (let index = 0; index < integers.length; index += 2) onPair(integers[index], integers[index + 1]);
    });
  }
}
