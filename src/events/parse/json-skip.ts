// Steps over JSON without building it. Each function takes the offset of a token, and returns the offset after it, or
// `FAILED` if it is not valid JSON on one line. The bytes must be followed by a line end and padding.
import { BACKSLASH, COMMA, QUOTE, SPACE } from '../../formats/bytes/ascii.ts';
import { bytesBefore } from '../../formats/bytes/words.ts';

export const FAILED = -1;

export const COLON = 0x3a;
export const OPEN_BRACKET = 0x5b;
export const CLOSE_BRACKET = 0x5d;
export const OPEN_BRACE = 0x7b;
export const CLOSE_BRACE = 0x7d;
const [NULL_WORD, TRUE_WORD, FALS_WORD] = ['null', 'true', 'fals'].map((text) => Buffer.from(text).readInt32LE());
const SHORT_ESCAPES = Buffer.from('"\\/bfnrt');
const MAX_DEPTH = 64;

export function skipSpaces(bytes: Uint8Array, from: number): number {
  let offset = from;
  while (bytes[offset] === SPACE) offset++;
  return offset;
}

/** The offset of the next quote, backslash or control character, or non-ASCII byte if `nonAsciiMask` is set. */
export function findStringStop(view: DataView, from: number, nonAsciiMask: number): number {
  for (let offset = from; ; offset += 4) {
    // Written out, since the recursive callers leave V8 no budget to inline words.ts. Only the first flag is reliable.
    const word = view.getInt32(offset, true);
    const below = ((word ^ 0x22222222) - 0x01010101) | ((word ^ 0x5c5c5c5c) - 0x01010101) | (word - 0x20202020);
    const flags = (below & ~word & 0x80808080) | (word & nonAsciiMask);
    if (flags !== 0) return offset + bytesBefore(flags);
  }
}

export function skipValue(bytes: Uint8Array, view: DataView, from: number, depth = 0): number {
  const opening = bytes[from];
  if (opening === QUOTE) return skipString(bytes, view, from);
  if (opening !== OPEN_BRACE && opening !== OPEN_BRACKET) return skipLiteral(bytes, view, from);
  if (depth === MAX_DEPTH) return FAILED;
  const closing = opening + 2;
  let offset = skipSpaces(bytes, from + 1);
  if (bytes[offset] === closing) return offset + 1;
  for (;;) {
    if (opening === OPEN_BRACE) {
      offset = bytes[offset] === QUOTE ? skipString(bytes, view, offset) : FAILED;
      if (offset === FAILED || bytes[offset] !== COLON) return FAILED;
      offset = skipSpaces(bytes, offset + 1);
    }
    offset = skipValue(bytes, view, offset, depth + 1);
    if (offset === FAILED) return FAILED;
    offset = skipSpaces(bytes, offset);
    if (bytes[offset] !== COMMA) return bytes[offset] === closing ? offset + 1 : FAILED;
    offset = skipSpaces(bytes, offset + 1);
  }
}

/** Whether the token at `offset` is `null`. */
export function isNull(view: DataView, offset: number): boolean {
  return view.getInt32(offset, true) === NULL_WORD;
}

/** Skips a number up to its exponent, if it has one. */
export function skipDecimal(bytes: Uint8Array, from: number): number {
  const start = bytes[from] === 0x2d ? from + 1 : from;
  const end = bytes[start] === 0x30 ? start + 1 : skipDigits(bytes, start);
  return end !== FAILED && bytes[end] === 0x2e ? skipDigits(bytes, end + 1) : end;
}

function skipString(bytes: Uint8Array, view: DataView, from: number): number {
  for (let offset = from + 1; ; ) {
    offset = findStringStop(view, offset, 0);
    if (bytes[offset] === QUOTE) return offset + 1;
    if (bytes[offset] !== BACKSLASH) return FAILED;
    if (bytes[offset + 1] !== 0x75 ? !SHORT_ESCAPES.includes(bytes[offset + 1]) : !isHex(bytes, offset + 2))
      return FAILED;
    offset += 2;
  }
}

function skipLiteral(bytes: Uint8Array, view: DataView, from: number): number {
  const word = view.getInt32(from, true);
  if (word === NULL_WORD || word === TRUE_WORD) return from + 4;
  if (word === FALS_WORD) return bytes[from + 4] === 0x65 ? from + 5 : FAILED;
  const end = skipDecimal(bytes, from);
  if (end === FAILED || (bytes[end] | 0x20) !== 0x65) return end;
  return skipDigits(bytes, bytes[end + 1] === 0x2b || bytes[end + 1] === 0x2d ? end + 2 : end + 1);
}

function skipDigits(bytes: Uint8Array, from: number): number {
  let offset = from;
  while ((bytes[offset] ^ 0x30) < 10) offset++;
  return offset > from ? offset : FAILED;
}

/** Whether four hexadecimal digits start at `from`. */
function isHex(bytes: Uint8Array, from: number): boolean {
  for (let offset = from; offset < from + 4; offset++)
    if ((bytes[offset] ^ 0x30) > 9 && ((bytes[offset] | 0x20) - 0x61) >>> 0 > 5) return false;
  return true;
}
