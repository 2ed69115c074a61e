import { compareByteRanges, findFieldEnd, readInt32 } from '../../formats/bytes/ascii.ts';
import { ByteReader } from '../../formats/bytes/byte-reader.ts';
import { createRangeReader } from '../../formats/bytes/descriptor.ts';
import type { Segment } from './key-ranges.ts';
import { BY_REFERENCE, getRecordSize, HEADER_BYTES } from './spill-file.ts';

const READ_BYTES = 64 << 10;

/** The keys that a cursor reads: from `from` (inclusive) to `to` (exclusive). */
export interface Bounds {
  from: Buffer;
  to?: Buffer;
}

/** Reads a segment's records that lie within bounds. The current one is `bytes` from `start` to `end`. */
export class RunCursor {
  readonly fd: number;
  bytes: Buffer;
  start = 0;
  keyEnd = 0;
  /** The end of the bytes by which records are sorted. */
  sortEnd = 0;
  end = 0;
  readonly #sorted: boolean;
  readonly #input: ByteReader;
  readonly #to: Buffer | undefined;
  #from: Buffer | undefined;

  constructor({ fd, start, end }: Segment, { from, to }: Bounds, sorted: boolean) {
    this.#sorted = sorted;
    this.fd = fd;
    this.#input = new ByteReader(createRangeReader(fd, start, end), Math.min(end - start, READ_BYTES));
    this.bytes = this.#input.bytes;
    this.#from = from;
    this.#to = to;
  }

  get byReference(): boolean {
    return readInt32(this.bytes, this.start + 4) === BY_REFERENCE;
  }

  next(): boolean {
    do {
      if (!this.#read()) return false;
    } while (this.#from && this.#isBelow(this.#from));
    this.#from = undefined;
    return !this.#to || this.#isBelow(this.#to);
  }

  #read(): boolean {
    const input = this.#input;
    if (!input.ensureAvailable(HEADER_BYTES)) return false;
    const size = getRecordSize(input.bytes, input.start);
    input.ensureAvailable(size);
    this.bytes = input.bytes;
    this.start = input.start;
    this.keyEnd = this.start + HEADER_BYTES + readInt32(this.bytes, this.start);
    this.end = input.start += size;
    this.sortEnd = this.#sorted ? findFieldEnd(this.bytes, this.keyEnd + 1, this.end) : this.keyEnd;
    return true;
  }

  #isBelow(key: Buffer): boolean {
    return compareByteRanges(this.bytes, this.start + HEADER_BYTES, this.keyEnd, key, 0, key.length) < 0;
  }
}
