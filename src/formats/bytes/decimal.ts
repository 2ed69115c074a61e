const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;
/** A number of this many digits and a power of ten are both exact, so their quotient is correctly rounded. */
const MAX_EXACT_DIGITS = 15;
const POWERS_OF_TEN = Float64Array.from({ length: MAX_EXACT_DIGITS + 1 }, (_, exponent) => Number(`1e${exponent}`));

/** Parses a range of the form `-?\d+(\.\d+)?` that is at most 15 characters after the sign. Returns NaN for any other. */
export function parseShortDecimal(bytes: Uint8Array, start: number, end: number): number {
  const first = start < end && bytes[start] === MINUS ? start + 1 : start;
  if (first === end || end - first > MAX_EXACT_DIGITS) return Number.NaN;
  let value = 0;
  let fractionDigits = 0;
  for (let i = first; i < end; i++) {
    const digit = bytes[i] - ZERO;
    if (digit >= 0 && digit <= 9) value = value * 10 + digit;
    else if (bytes[i] === POINT && fractionDigits === 0 && i > first && i < end - 1) fractionDigits = end - 1 - i;
    else return Number.NaN;
  }
  if (fractionDigits > 0) value /= POWERS_OF_TEN[fractionDigits];
  return first > start ? -value : value;
}
