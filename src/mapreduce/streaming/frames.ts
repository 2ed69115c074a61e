// Hadoop's `rawbytes` format: a key and a value, each prefixed with its 32-bit length.
import { ByteReader } from '../../formats/bytes/byte-reader.ts';
import type { ByteWriter } from '../../formats/bytes/byte-writer.ts';
import type { Read } from '../../formats/bytes/descriptor.ts';
import type { Records } from '../task/records.ts';

/** Writes one frame. */
export function writeFrame(writer: ByteWriter, key: string, value: string | Uint8Array): void {
  writer.writeUint32(Buffer.byteLength(key));
  writer.write(key);
  writer.writeUint32(Buffer.byteLength(value));
  writer.write(value);
}

/** A cursor over frames. */
export class FrameRecords implements Records {
  bytes: Buffer;
  keyStart = 0;
  keyEnd = 0;
  readonly #input: ByteReader;

  constructor(read: Read) {
    this.#input = new ByteReader(read, 4 << 20);
    this.bytes = this.#input.bytes;
  }

  next(): boolean {
    const input = this.#input;
    if (!input.ensureAvailable(1)) return false;
    const keyLength = this.#lengthAt(0);
    const size = 8 + keyLength + this.#lengthAt(4 + keyLength);
    this.#need(size);
    this.bytes = input.bytes;
    this.keyStart = input.start + 4;
    this.keyEnd = this.keyStart + keyLength;
    input.start += size;
    return true;
  }

  value(): Buffer {
    return this.bytes.subarray(this.keyEnd + 4, this.#input.start);
  }

  #lengthAt(offset: number): number {
    this.#need(offset + 4);
    return this.#input.bytes.readUInt32BE(this.#input.start + offset);
  }

  #need(count: number): void {
    if (!this.#input.ensureAvailable(count)) throw new Error('The input ended inside a record.');
  }
}
