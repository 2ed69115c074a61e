import { compareByteRanges } from '../../formats/bytes/ascii.ts';

const INSERTION_SORT_LENGTH = 24;
/** A digit is a byte plus one, or 0 past the end of the key. */
const DIGIT_BITS = 9;
const DIGIT_MASK = (1 << DIGIT_BITS) - 1;
const DIGITS_PER_PREFIX = 3;

/**
 * Sorts ranges of a buffer by their bytes, most significant first. The next few bytes of each key are kept in an integer
 * prefix, so that most passes and comparisons do not access the buffer at random.
 */
export class RadixSorter {
  /** The bounds of each item's key. Fill these, then sort. */
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  readonly #prefixes: Int32Array;
  readonly #targets: Int32Array;
  readonly #spare: Int32Array;
  readonly #counts = new Int32Array(257);

  constructor(capacity: number) {
    this.starts = new Int32Array(capacity);
    this.ends = new Int32Array(capacity);
    this.#prefixes = new Int32Array(capacity);
    this.#targets = new Int32Array(capacity);
    this.#spare = new Int32Array(capacity);
  }

  sort(bytes: Uint8Array, count: number): void {
    const pending = [0, count, 0];
    while (pending.length > 0) {
      const depth = pending.pop() as number;
      const to = pending.pop() as number;
      const from = pending.pop() as number;
      if (depth % DIGITS_PER_PREFIX === 0) this.#loadPrefixes(bytes, from, to, depth);
      if (to - from <= INSERTION_SORT_LENGTH) this.#sortByInsertion(bytes, from, to, depth);
      else this.#distribute(from, to, depth, pending);
    }
  }

  #loadPrefixes(bytes: Uint8Array, from: number, to: number, depth: number): void {
    const { starts, ends } = this;
    for (let i = from; i < to; i++) {
      const start = starts[i] + depth;
      let prefix = 0;
      for (let position = start; position < start + DIGITS_PER_PREFIX; position++)
        prefix = (prefix << DIGIT_BITS) | (position < ends[i] ? bytes[position] + 1 : 0);
      this.#prefixes[i] = prefix;
    }
  }

  /** Orders a range by the digit at `depth`, and queues each bucket for the next digit. */
  #distribute(from: number, to: number, depth: number, pending: number[]): void {
    const prefixes = this.#prefixes;
    const counts = this.#counts.fill(0);
    const shift = DIGIT_BITS * (DIGITS_PER_PREFIX - 1 - (depth % DIGITS_PER_PREFIX));
    for (let i = from; i < to; i++) counts[(prefixes[i] >> shift) & DIGIT_MASK]++;
    const isOneBucket = counts[(prefixes[from] >> shift) & DIGIT_MASK] === to - from;
    for (let digit = 0, next = from; next < to; digit++) {
      const size = counts[digit];
      if (size > 1 && digit > 0) pending.push(next, next + size, depth + 1);
      counts[digit] = next;
      next += size;
    }
    if (isOneBucket) return;
    for (let i = from; i < to; i++) this.#targets[i] = counts[(prefixes[i] >> shift) & DIGIT_MASK]++;
    this.#moveToTargets(this.starts, from, to);
    this.#moveToTargets(this.ends, from, to);
    if (shift > 0) this.#moveToTargets(prefixes, from, to);
  }

  #moveToTargets(items: Int32Array, from: number, to: number): void {
    const targets = this.#targets;
    const spare = this.#spare;
    for (let i = from; i < to; i++) spare[targets[i]] = items[i];
    for (let i = from; i < to; i++) items[i] = spare[i];
  }

  #sortByInsertion(bytes: Uint8Array, from: number, to: number, depth: number): void {
    const { starts, ends } = this;
    const prefixes = this.#prefixes;
    for (let i = from + 1; i < to; i++) {
      const start = starts[i];
      const end = ends[i];
      const prefix = prefixes[i];
      let index = i;
      for (; index > from; index--) {
        const order =
          prefixes[index - 1] - prefix ||
          compareByteRanges(bytes, starts[index - 1] + depth, ends[index - 1], bytes, start + depth, end);
        if (order <= 0) break;
        starts[index] = starts[index - 1];
        ends[index] = ends[index - 1];
        prefixes[index] = prefixes[index - 1];
      }
      starts[index] = start;
      ends[index] = end;
      prefixes[index] = prefix;
    }
  }
}
