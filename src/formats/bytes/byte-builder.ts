import { writeData } from './ascii.ts';
import { sliceCache } from './slice-cache.ts';

const MAX_CACHED_VIEW_BYTES = 1024;

/** A growable buffer. Writers call `reserve`, then write at `length` and advance it. */
export class ByteBuilder {
  bytes: Buffer = Buffer.allocUnsafeSlow(256);
  view: DataView = new DataView(this.bytes.buffer);
  length = 0;
  /** Views of short contents by length. Creating one costs more than copying a small record. */
  #contentViews: (Buffer | undefined)[] = new Array(MAX_CACHED_VIEW_BYTES + 1);

  /** Ensures capacity for `byteCount` more bytes. It may replace `bytes` and `view`. */
  reserve(byteCount: number): void {
    if (this.length + byteCount > this.bytes.length) this.#grow(this.length + byteCount);
  }

  appendByte(byte: number): void {
    this.reserve(1);
    this.bytes[this.length++] = byte;
  }

  append(source: Uint8Array): void {
    this.reserve(source.length);
    this.bytes.set(source, this.length);
    this.length += source.length;
  }

  /** Appends a range of another builder. A short one is copied by words, so `source` needs three more bytes of capacity. */
  appendRange(source: ByteBuilder, start: number, end: number): void {
    const byteCount = end - start;
    this.reserve(byteCount + 3);
    const { view, length } = this;
    if (byteCount > 256) source.bytes.copy(this.bytes, length, start, end);
    else for (let i = 0; i < byteCount; i += 4) view.setInt32(length + i, source.view.getInt32(start + i, true), true);
    this.length += byteCount;
  }

  /** Writes text as UTF-8 at `position`, and returns the end offset. It needs three bytes of capacity per character. */
  writeTextAt(position: number, text: string): number {
    return sliceCache.tryWrite(text, this.view, position)
      ? position + text.length
      : writeData(this.bytes, position, text);
  }

  /** A view of the content, valid until the next write. */
  getContent(): Buffer {
    if (this.length > MAX_CACHED_VIEW_BYTES) return this.bytes.subarray(0, this.length);
    this.#contentViews[this.length] ??= this.bytes.subarray(0, this.length);
    return this.#contentViews[this.length] as Buffer;
  }

  #grow(minCapacity: number): void {
    const bytes = Buffer.allocUnsafeSlow(Math.max(minCapacity, 2 * this.bytes.length));
    bytes.set(this.bytes);
    this.bytes = bytes;
    this.#contentViews.fill(undefined);
    this.view = new DataView(bytes.buffer);
  }
}
