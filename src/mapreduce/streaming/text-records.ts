// Hadoop's text format: a key, a tab and a value on each line.
import { findFieldEnd, LF, TAB } from '../../formats/bytes/ascii.ts';
import { ByteReader } from '../../formats/bytes/byte-reader.ts';
import type { ByteWriter } from '../../formats/bytes/byte-writer.ts';
import type { Read } from '../../formats/bytes/descriptor.ts';
import type { Emit } from '../step.ts';
import type { Records } from '../task/records.ts';

/** Emits records as lines, with binary values in base64. */
export function createTextEmitter(writer: ByteWriter, binary: boolean): Emit {
  return (key, value) => {
    writer.write(key);
    writer.writeByte(TAB);
    writer.write(binary ? toBuffer(value).toString('base64') : value);
    writer.writeByte(LF);
  };
}

/** A cursor over such lines. */
export class TextRecords implements Records {
  bytes: Buffer;
  keyStart = 0;
  keyEnd = 0;
  readonly #input: ByteReader;
  #lineEnd = 0;
  #decoded: Buffer | undefined;

  constructor(read: Read, binary: boolean) {
    this.#input = new ByteReader(read, 1 << 20);
    this.bytes = this.#input.bytes;
    if (binary) this.#decoded = Buffer.alloc(0);
  }

  next(): boolean {
    const input = this.#input;
    let length = 0;
    while (input.ensureAvailable(length + 1)) {
      const { bytes, start, end } = input;
      let position = start + length;
      while (position < end && bytes[position] !== LF) position++;
      length = position - start;
      if (position < end) break;
    }
    if (input.start === input.end) return false;
    this.bytes = input.bytes;
    this.keyStart = input.start;
    this.#lineEnd = input.start + length;
    this.keyEnd = findFieldEnd(this.bytes, this.keyStart, this.#lineEnd);
    input.start = Math.min(this.#lineEnd + 1, input.end);
    return true;
  }

  value(): Buffer {
    const start = Math.min(this.keyEnd + 1, this.#lineEnd);
    if (!this.#decoded) return this.bytes.subarray(start, this.#lineEnd);
    const text = this.bytes.toString('latin1', start, this.#lineEnd);
    if (text.length > this.#decoded.length) this.#decoded = Buffer.allocUnsafeSlow(text.length * 2);
    return this.#decoded.subarray(0, this.#decoded.write(text, 'base64'));
  }
}

function toBuffer(value: string | Uint8Array): Buffer {
  return typeof value === 'string' ? Buffer.from(value) : Buffer.from(value.buffer, value.byteOffset, value.length);
}
