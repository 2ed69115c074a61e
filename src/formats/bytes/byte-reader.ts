import { InputError } from '../../support/errors.ts';
import type { Read } from './descriptor.ts';

const MAX_RECORD_BYTES = 512 << 20;

/** A buffered reader: `bytes` holds the unread input from `start` to `end`. */
export class ByteReader {
  bytes: Buffer;
  start = 0;
  end = 0;
  readonly #read: Read;

  constructor(read: Read, size: number) {
    this.#read = read;
    this.bytes = Buffer.allocUnsafeSlow(size);
  }

  /** Buffers at least `count` unread bytes, which may move them. Returns false if the stream ends first. */
  ensureAvailable(count: number): boolean {
    if (this.end - this.start >= count) return true;
    if (this.start === this.end || this.start + count > this.bytes.length) this.#ensureCapacity(count);
    while (this.end - this.start < count) {
      const bytesRead = this.#read(this.bytes, this.end, this.bytes.length - this.end);
      if (bytesRead === 0) return false;
      this.end += bytesRead;
    }
    return true;
  }

  #ensureCapacity(count: number): void {
    if (count > MAX_RECORD_BYTES) throw new InputError(`A record is over the limit of ${MAX_RECORD_BYTES >> 20} MiB.`);
    const old = this.bytes;
    if (count > old.length) this.bytes = Buffer.allocUnsafeSlow(Math.max(count, old.length * 2));
    this.end = old.copy(this.bytes, 0, this.start, this.end);
    this.start = 0;
  }
}
