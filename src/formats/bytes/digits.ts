import { bytesBefore, ZEROS } from './words.ts';

/** The maximum number of bytes that `writeDigits` touches. */
export const MAX_DIGIT_BYTES = 12;

/** Writes a number below 2^31 in decimal, and returns the end offset. It may overwrite the next three bytes. */
export function writeDigits(view: DataView, start: number, value: number): number {
  const high = (value / 10_000) | 0;
  const top = (high / 10_000) | 0;
  const leading = toPackedDigits(top > 0 ? top : high > 0 ? high : value);
  const zeros = bytesBefore(leading | (1 << 24));
  view.setInt32(start, (leading >> (zeros << 3)) | ZEROS, true);
  let position = start + 4 - zeros;
  if (top > 0) position = writeFourDigits(view, position, high - top * 10_000);
  return high > 0 ? writeFourDigits(view, position, value - high * 10_000) : position;
}

/** Writes a number below 10,000 with leading zeros, and returns the end offset. */
export function writeFourDigits(view: DataView, position: number, value: number): number {
  view.setInt32(position, toPackedDigits(value) | ZEROS, true);
  return position + 4;
}

/** Packs the four digits of a number below 10,000 into a little-endian word. It divides by multiplying and shifting. */
function toPackedDigits(value: number): number {
  const hundreds = Math.imul(value, 5243) >> 19;
  const pairs = hundreds | ((value - Math.imul(hundreds, 100)) << 16);
  const tens = (Math.imul(pairs, 103) >> 10) & 0x000f000f;
  return tens | ((pairs - Math.imul(tens, 10)) << 8);
}
