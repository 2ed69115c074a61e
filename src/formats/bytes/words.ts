// SWAR tests on four bytes at once. A word is little-endian, and a test sets the high bit of each matching byte.

const HIGH_BITS = 0x80808080 | 0;
const LOW_BITS = 0x7f7f7f7f;

/** Four ASCII zeros. XOR with it turns digits into their values. */
export const ZEROS = 0x30303030;

export const POWERS = new Int32Array([1, 10, 100, 1000]);

/** Repeats one byte in all four bytes of a word. */
export function spread(byte: number): number {
  return Math.imul(byte, 0x01010101);
}

/** Flags the bytes that are not 0 to 9. Only the first flag is reliable. */
export function nonDigits(values: number): number {
  return ((values + 0x76767676) | values) & HIGH_BITS;
}

/** Flags the bytes that equal those of `pattern`. */
export function equalBytes(word: number, pattern: number): number {
  const difference = word ^ pattern;
  return ~(((difference & LOW_BITS) + LOW_BITS) | difference) & HIGH_BITS;
}

/** Flags control characters, quotes and two bytes, and non-ASCII bytes where `nonAsciiMask` is set. Only the first flag is reliable. */
export function stopBytes(word: number, first: number, second: number, nonAsciiMask: number): number {
  // XOR with 2 moves the quote next to the control characters.
  const below =
    ((word ^ 0x02020202) - 0x21212121) | ((word ^ spread(first)) - 0x01010101) | ((word ^ spread(second)) - 0x01010101);
  return (below & ~word & HIGH_BITS) | (word & nonAsciiMask);
}

/** Whether all bytes are ASCII, sort after a comma, and differ from those of `pattern`. It is a faster filter for `stopBytes`. */
export function isAboveComma(word: number, pattern: number): boolean {
  return (((word - 0x2d2d2d2d) | ((word ^ pattern) - 0x01010101) | word) & HIGH_BITS) === 0;
}

/** The `nonAsciiMask` that flags every non-ASCII byte. */
export const ALL_FOREIGN = HIGH_BITS;

/** The number of bytes before the first flag, which must exist. */
export function bytesBefore(flags: number): number {
  return (31 - Math.clz32(flags & ((0 - flags) | 0))) >> 3;
}

/** Parses four digit values. */
export function fourDigits(values: number): number {
  return Math.imul((Math.imul(values, 2561) >>> 8) & 0x00ff00ff, 6553601) >>> 16;
}

/** Parses a word's first `count` digit values, from 0 to 3. */
export function leadingDigits(values: number, count: number): number {
  return fourDigits((values << (24 - (count << 3))) << 8);
}

/** Parses two words of digit values, and `next` too if it is a digit value. */
export function eightOrNineDigits(first: number, second: number, next: number): number {
  const eight = (Math.imul(fourDigits(first), 10_000) + fourDigits(second)) | 0;
  return next < 10 ? (Math.imul(eight, 10) + next) | 0 : eight;
}

/** Parses ten digits at `position`. Returns -1 if one is not a digit or the value exceeds 31 bits. */
export function tenDigits(view: DataView, position: number): number {
  const first = view.getInt32(position, true) ^ ZEROS;
  const second = view.getInt32(position + 4, true) ^ ZEROS;
  const third = (view.getInt32(position + 8, true) ^ ZEROS) << 16;
  const hundreds = (Math.imul(fourDigits(first), 10_000) + fourDigits(second)) | 0;
  if ((nonDigits(first) | nonDigits(second) | nonDigits(third)) !== 0 || hundreds > 21_474_835) return -1;
  return (Math.imul(hundreds, 100) + fourDigits(third)) | 0;
}

/** Flags the bytes below those of `limits`, which are at most 128. A byte after a flagged one may be flagged wrongly. */
export function flagBytesBelow(word: number, limits: number): number {
  return (word - limits) & ~word & HIGH_BITS;
}

/** Flags the bytes that equal those of `pattern`. It is faster than `equalBytes`, but only the first flag is reliable. */
export function flagFirstEqualByte(word: number, pattern: number): number {
  return flagBytesBelow(word ^ pattern, 0x01010101);
}

/** Whether any byte of a word is outside ASCII. */
export function hasNonAsciiByte(word: number): boolean {
  return (word & HIGH_BITS) !== 0;
}
