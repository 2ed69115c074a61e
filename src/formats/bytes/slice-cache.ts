// Remembers the bytes of the latest strings that were sliced from the input. Jobs often shuffle those very strings, and
// copying their bytes is several times faster than encoding them again.

/** A shorter string is sequential in V8, and fast to encode. */
const MIN_LENGTH = 13;
const MAX_LENGTH = 127;

/** Holds the latest slice of each length from one window of input. */
class SliceCache {
  /** A private copy, so that entries stay valid when the input's buffer is reused. */
  readonly #window = Buffer.allocUnsafeSlow(32 << 10);
  readonly #view = new DataView(this.#window.buffer);
  readonly #starts = new Int32Array(MAX_LENGTH + 1);
  #texts: (string | undefined)[] = new Array(MAX_LENGTH + 1);
  #owner: object | undefined;

  /** Replaces the window with a range of `bytes`. Only `owner` may add to it. */
  setWindow(owner: object, bytes: Buffer, start: number, end: number): void {
    const fits = end - start + 3 <= this.#window.length;
    this.#owner = fits ? owner : undefined;
    // A new array is in the young generation, where storing young strings needs no write barrier.
    this.#texts = new Array(MAX_LENGTH + 1);
    if (fits) bytes.copy(this.#window, 0, start, end);
  }

  /** Records that the ASCII string `text` is at `offset` in the window. */
  add(owner: object, text: string, offset: number): void {
    if (text.length < MIN_LENGTH || text.length > MAX_LENGTH || owner !== this.#owner) return;
    this.#texts[text.length] = text;
    this.#starts[text.length] = offset;
  }

  /** Writes `text` and returns true if it is cached. It may overwrite the next three bytes. */
  tryWrite(text: string, target: DataView, position: number): boolean {
    const { length } = text;
    if (length < MIN_LENGTH || length > MAX_LENGTH || this.#texts[length] !== text) return false;
    const view = this.#view;
    const start = this.#starts[length];
    for (let i = 0; i < length; i += 4) target.setInt32(position + i, view.getInt32(start + i, true), true);
    return true;
  }
}

/** The cache of this thread. */
export const sliceCache = new SliceCache();
