import { getMaxByteLength, LF, writeData } from './ascii.ts';
import { MAX_DIGIT_BYTES, writeDigits } from './digits.ts';

const FLUSH_BYTES = 64 << 10;
const ZERO = 0x30;

/** Builds lines as bytes, with no string for a line or a number. The sink gets whole lines. */
export class LineBuffer {
  readonly #sink: (lines: Uint8Array) => void;
  #bytes = Buffer.allocUnsafeSlow(2 * FLUSH_BYTES);
  #view = new DataView(this.#bytes.buffer);
  #used = 0;

  constructor(sink: (lines: Uint8Array) => void) {
    this.#sink = sink;
  }

  text(text: string): void {
    this.#reserve(getMaxByteLength(text));
    this.#used = writeData(this.#bytes, this.#used, text);
  }

  /** Copies a short range, for which a loop is faster than a call. */
  bytes(source: Uint8Array, from: number, to: number): void {
    this.#reserve(to - from);
    const target = this.#bytes;
    let used = this.#used;
    for (let offset = from; offset < to; offset++) target[used++] = source[offset];
    this.#used = used;
  }

  /** Writes a separator, then a non-negative integer. */
  integer(separator: number, value: number): void {
    this.#reserve(1);
    this.#bytes[this.#used++] = separator;
    this.digits(value);
  }

  /** Writes a non-negative integer. */
  digits(value: number): void {
    this.#reserve(MAX_DIGIT_BYTES);
    if (value < 10) this.#bytes[this.#used++] = ZERO + value;
    else if (value < 2 ** 31) this.#used = writeDigits(this.#view, this.#used, value | 0);
    else this.text(String(value));
  }

  /** Copies `source` up to the byte `stop` or its end, and returns that offset. */
  copyUntil(source: Buffer, from: number, stop: number): number {
    const found = source.indexOf(stop, from);
    const end = found < 0 ? source.length : found;
    if (end <= from) return end;
    this.#reserve(end - from);
    this.#used += source.copy(this.#bytes, this.#used, from, end);
    return end;
  }

  endLine(): void {
    this.#reserve(1);
    this.#bytes[this.#used++] = LF;
    if (this.#used >= FLUSH_BYTES) this.flush();
  }

  flush(): void {
    if (this.#used > 0) this.#sink(this.#bytes.subarray(0, this.#used));
    this.#used = 0;
  }

  #reserve(count: number): void {
    if (this.#used + count > this.#bytes.length) this.#grow(2 * (this.#used + count));
  }

  #grow(length: number): void {
    this.#bytes = Buffer.concat([this.#bytes], length);
    this.#view = new DataView(this.#bytes.buffer, this.#bytes.byteOffset, length);
  }
}
