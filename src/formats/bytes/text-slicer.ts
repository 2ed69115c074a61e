import { sliceCache } from './slice-cache.ts';

/** Small enough for the young generation, and to limit the memory that a retained slice keeps alive. */
const WINDOW_BYTES = 16 << 10;

/** Creates strings from ranges of a buffer. Slicing a decoded window is several times faster than `Buffer.toString`. */
export class TextSlicer {
  #bytes: Buffer = Buffer.alloc(0);
  #window = '';
  #windowStart = 0;
  #windowEnd = 0;

  readonly #isCached: boolean;

  /** With `isCached`, slices are added to the thread's slice cache. */
  constructor(isCached = false) {
    this.#isCached = isCached;
  }

  reset(bytes: Buffer): void {
    this.#bytes = bytes;
    this.#windowEnd = -1;
  }

  /** The range must be ASCII. */
  sliceAscii(start: number, end: number): string {
    if (end > this.#windowEnd || start < this.#windowStart) this.#moveWindow(start, end);
    const text = this.#window.slice(start - this.#windowStart, end - this.#windowStart);
    if (this.#isCached) sliceCache.add(this, text, start - this.#windowStart);
    return text;
  }

  sliceUtf8(start: number, end: number): string {
    const bytes = this.#bytes;
    for (let i = start; i < end; i++) if (bytes[i] > 0x7f) return bytes.toString('utf8', start, end);
    return this.sliceAscii(start, end);
  }

  #moveWindow(start: number, end: number): void {
    this.#windowStart = start;
    this.#windowEnd = Math.min(Math.max(end, start + WINDOW_BYTES), this.#bytes.length);
    this.#window = this.#bytes.toString('latin1', start, this.#windowEnd);
    if (this.#isCached) sliceCache.setWindow(this, this.#bytes, start, this.#windowEnd);
  }
}
