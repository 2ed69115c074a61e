import { BACKSLASH, QUOTE } from '../bytes/ascii.ts';
import { parseShortDecimal } from '../bytes/decimal.ts';
import { TextSlicer } from '../bytes/text-slicer.ts';
import { bytesBefore, flagBytesBelow, flagFirstEqualByte, hasNonAsciiByte, spread } from '../bytes/words.ts';
import { parseExactJson } from './parse.ts';

const QUOTES = spread(QUOTE);
const BACKSLASHES = spread(BACKSLASH);
const CONTROL_LIMITS = spread(0x20);
const [NULL_WORD, TRUE_WORD, ALSE_WORD] = ['null', 'true', 'alse'].map((text) => Buffer.from(text).readInt32LE());
const NUMBER_BYTES = new Uint8Array(256);
for (const byte of Buffer.from('0123456789+-.eE')) NUMBER_BYTES[byte] = 1;

/** Reads JSON scalars from valid UTF-8. The buffer must continue for a few bytes after the line terminator. */
export class JsonScanner {
  bytes: Buffer = Buffer.alloc(0);
  view: DataView = new DataView(this.bytes.buffer);
  position = 0;
  readonly #slicer = new TextSlicer(true);

  reset(bytes: Buffer): void {
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.#slicer.reset(bytes);
  }

  /**
   * Reads the scalar at `start` and sets `position` after it. Returns `undefined` if there is none. Unless `isSelected`,
   * a plain string is validated but not created.
   */
  readScalar(start: number, isSelected: boolean): unknown {
    const { view } = this;
    if (view.getUint8(start) !== QUOTE) return this.#readUnquoted(start);
    let allBits = 0;
    for (let position = (start + 1) | 0; ; position = (position + 4) | 0) {
      const word = view.getInt32(position, true);
      allBits |= word;
      const flags =
        flagFirstEqualByte(word, QUOTES) | flagFirstEqualByte(word, BACKSLASHES) | flagBytesBelow(word, CONTROL_LIMITS);
      if (flags === 0) continue;
      const end = (position + bytesBefore(flags)) | 0;
      if (view.getUint8(end) !== QUOTE) return this.#readEscapedString(start, end);
      this.position = end + 1;
      if (!isSelected) return null;
      return hasNonAsciiByte(allBits)
        ? this.#slicer.sliceUtf8(start + 1, end)
        : this.#slicer.sliceAscii(start + 1, end);
    }
  }

  #readUnquoted(start: number): unknown {
    const { bytes, view } = this;
    const word = view.getInt32(start, true);
    if (word === NULL_WORD || word === TRUE_WORD) {
      this.position = start + 4;
      return word === TRUE_WORD ? true : null;
    }
    if (bytes[start] === 0x66) {
      this.position = start + 5;
      return view.getInt32(start + 1, true) === ALSE_WORD ? false : undefined;
    }
    let end = start;
    while (NUMBER_BYTES[bytes[end]] === 1) end++;
    if (end === start) return undefined;
    const first = bytes[start] === 0x2d ? start + 1 : start;
    const hasLeadingZero = bytes[first] === 0x30 && first + 1 < end && bytes[first + 1] !== 0x2e;
    const value = hasLeadingZero ? Number.NaN : parseShortDecimal(bytes, start, end);
    this.position = end;
    return Number.isNaN(value) ? this.#parseRange(start, end) : value;
  }

  #readEscapedString(start: number, firstEscape: number): unknown {
    const { bytes } = this;
    let end = firstEscape;
    for (; bytes[end] !== QUOTE; end++) {
      if (bytes[end] === BACKSLASH) end++;
      if (bytes[end] < 0x20) return undefined;
    }
    this.position = end + 1;
    return this.#parseRange(start, end + 1);
  }

  #parseRange(start: number, end: number): unknown {
    try {
      return parseExactJson(this.#slicer.sliceUtf8(start, end));
    } catch {
      return undefined;
    }
  }
}
