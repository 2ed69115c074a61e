// Finds the bytes that may matter to the CSV parser, 32 at a time, as the bits of an integer. Extra bits are harmless.
import { COMMA } from '../bytes/ascii.ts';
import { flagFirstEqualByte, spread } from '../bytes/words.ts';

/** The number of bytes that one mask covers. */
export const MASK_BYTES = 32;

/** Line terminators, the quote and the tab are all below the comma. */

/** Flags the bytes from `position` that are a comma or below, are not ASCII, equal `separator`, or lie at `length`. */
export function findCandidates(view: DataView, position: number, length: number, separator: number): number {
  if (position + MASK_BYTES > length) return findLastCandidates(view, position, length, separator);
  // Unrolled, this takes a third less time.
  const mask =
    flagWord(view.getInt32(position, true)) |
    (flagWord(view.getInt32((position + 4) | 0, true)) << 4) |
    (flagWord(view.getInt32((position + 8) | 0, true)) << 8) |
    (flagWord(view.getInt32((position + 12) | 0, true)) << 12) |
    (flagWord(view.getInt32((position + 16) | 0, true)) << 16) |
    (flagWord(view.getInt32((position + 20) | 0, true)) << 20) |
    (flagWord(view.getInt32((position + 24) | 0, true)) << 24) |
    (flagWord(view.getInt32((position + 28) | 0, true)) << 28);
  return separator > COMMA ? mask | findSeparators(view, position, separator) : mask;
}

/** The multiplication gathers the high bits of four bytes into four adjacent bits. */
function flagWord(word: number): number {
  return Math.imul(((word - 0x2d2d2d2d) | word) & 0x80808080, 0x204081) >>> 28;
}

function findSeparators(view: DataView, position: number, separator: number): number {
  const pattern = spread(separator);
  let mask = 0;
  for (let i = 0; i < MASK_BYTES; i += 4)
    mask |= (Math.imul(flagFirstEqualByte(view.getInt32(position + i, true), pattern), 0x204081) >>> 28) << i;
  return mask;
}

function findLastCandidates(view: DataView, position: number, length: number, separator: number): number {
  let mask = 1 << (length - position);
  for (let i = position; i < length; i++) {
    const byte = view.getUint8(i);
    if (byte <= COMMA || byte > 0x7f || byte === separator) mask |= 1 << (i - position);
  }
  return mask;
}
