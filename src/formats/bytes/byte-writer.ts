import { getMaxByteLength, writeData } from './ascii.ts';

const BUFFER_BYTES = 256 << 10;
const BYPASS_BYTES = 16 << 10;

/** A buffered writer. The data of one call reaches the sink in one chunk. */
export class ByteWriter {
  readonly #sink: (bytes: Uint8Array) => void;
  readonly #bytes = Buffer.allocUnsafeSlow(BUFFER_BYTES);
  #used = 0;

  constructor(sink: (bytes: Uint8Array) => void) {
    this.#sink = sink;
  }

  /** The bytes that have not reached the sink yet. */
  get bufferedBytes(): number {
    return this.#used;
  }

  write(data: string | Uint8Array): void {
    const bypass = data.length >= BYPASS_BYTES;
    if (bypass || this.#used + getMaxByteLength(data) > BUFFER_BYTES) this.flush();
    if (bypass) this.#sink(typeof data === 'string' ? Buffer.from(data) : data);
    else this.#used = writeData(this.#bytes, this.#used, data);
  }

  /** Writes part of a buffer, without making a view of a short one. */
  copy(source: Uint8Array, start: number, end: number): void {
    if (end - start > 64) {
      this.write(source.subarray(start, end));
      return;
    }
    if (this.#used + end - start > BUFFER_BYTES) this.flush();
    const bytes = this.#bytes;
    let used = this.#used;
    for (let position = start; position < end; position++) bytes[used++] = source[position];
    this.#used = used;
  }

  writeByte(value: number): void {
    if (this.#used === BUFFER_BYTES) this.flush();
    this.#bytes[this.#used++] = value;
  }

  /** Writes a big-endian 32-bit integer. */
  writeUint32(value: number): void {
    if (this.#used + 4 > BUFFER_BYTES) this.flush();
    this.#used = this.#bytes.writeUInt32BE(value, this.#used);
  }

  flush(): void {
    const used = this.#used;
    this.#used = 0;
    if (used > 0) this.#sink(this.#bytes.subarray(0, used));
  }
}
