// An id is one 32-bit code. An integer of up to nine digits, without leading zeros, is its own code. Any other id is
// text: `~code` is its index in an array of words, where its UTF-8 bytes end with a word whose last byte is zero. So
// text is copied, hashed and compared a word at a time. Word 0 of every such array is zero, the empty text.
import { compareBytes } from '../support/compare-bytes.ts';
import { growArray } from './typed-arrays.ts';

/** Above every id that is its own code. */
export const ID_LIMIT = 1e9;

/** The code of the empty text, which stands for null. Every other text has a lower code. */
export const NULL_ID = ~0;

const SHORT_INTEGER = /^(?:0|[1-9]\d{0,8})$/;
/** A NUL in an id would end it, so it is stored as this byte, which UTF-8 never uses. */
export const ESCAPED_NUL = 0xff;

/** A growing array of id texts. */
export class IdTexts {
  words = new Int32Array(1024);
  size = 1;

  /** Ensures capacity for `wordCount` more words. */
  reserve(wordCount: number): void {
    if (this.size + wordCount > this.words.length) this.words = growArray(this.words, this.size + wordCount);
  }

  /** The code of an id given as a string. */
  encode(id: string): number {
    if (id === '') return NULL_ID;
    if (id.length <= 9 && SHORT_INTEGER.test(id)) return Number(id);
    this.reserve(id.length + 1);
    const index = this.size;
    const bytes = getByteView(this.words);
    const start = index * 4;
    const end = start + bytes.write(id, start);
    for (let offset = end; offset <= (end | 3); offset++) bytes[offset] = 0;
    if (id.includes('\0')) replaceByte(bytes.subarray(start, end), 0, ESCAPED_NUL);
    this.size = (end >> 2) + 1;
    return ~index;
  }

  /** Copies an id from another array, and returns its code here. */
  copy(code: number, text: Int32Array): number {
    if (code >= NULL_ID) return code;
    const index = this.size;
    const wordCount = countWords(code, text);
    this.reserve(wordCount);
    this.size += copyText(code, text, this.words, index, index + wordCount);
    return ~index;
  }

  clear(): void {
    this.size = 1;
  }
}

/** The id as a string. */
export function decodeId(code: number, text: Int32Array): string {
  if (code >= NULL_ID) return code === NULL_ID ? '' : String(code);
  const last = ~code + countWords(code, text) - 1;
  const end = last * 4 + ((39 - Math.clz32(text[last])) >> 3);
  const bytes = getByteView(text);
  const id = bytes.toString('utf8', ~code * 4, end);
  return id.includes('\uFFFD')
    ? replaceByte(Buffer.from(bytes.subarray(~code * 4, end)), ESCAPED_NUL, 0).toString()
    : id;
}

/** The number of words in an id's text. */
export function countWords(code: number, text: Int32Array): number {
  if (code >= NULL_ID) return 0;
  let index = ~code;
  while (text[index] >>> 24 !== 0) index++;
  return index + 1 - ~code;
}

/** Copies a text id's words to `target` from `start`. Returns their number, or 0 if they would pass `limit`. */
export function copyText(code: number, text: Int32Array, target: Int32Array, start: number, limit: number): number {
  for (let from = ~code, to = start; to < limit; from++) {
    const word = text[from];
    target[to++] = word;
    if (word >>> 24 === 0) return to - start;
  }
  return 0;
}

/** 32 well-mixed bits, the same in every task. */
export function hashId(code: number, text: Int32Array): number {
  let hash = code;
  if (code < 0) {
    hash = 0;
    for (let index = ~code; ; index++) {
      const word = text[index];
      hash = Math.imul(hash ^ (hash >>> 15) ^ word, 0x2c1b3c6d);
      if (word >>> 24 === 0) break;
    }
  }
  hash = Math.imul(hash ^ (hash >>> 16), 0x7feb352d);
  hash = Math.imul(hash ^ (hash >>> 15), 0x297a2d39);
  return hash ^ (hash >>> 16);
}

/** A total order that is fast rather than bytewise. It is 0 only for equal ids. */
export function compareIds(a: number, textOfA: Int32Array, b: number, textOfB: Int32Array): number {
  if (a >= 0 || b >= 0) return a < b ? -1 : a > b ? 1 : 0;
  for (let i = ~a, j = ~b; ; i++, j++) {
    const word = textOfA[i];
    if (word !== textOfB[j]) return word < textOfB[j] ? -1 : 1;
    if (word >>> 24 === 0) return 0;
  }
}

/** The order of two ids' UTF-8 bytes, in which null comes first. */
export function compareIdsBytewise(a: number, b: number, text: Int32Array): number {
  return compareIds(a, text, b, text) && compareBytes(decodeId(a, text), decodeId(b, text));
}

const byteViews = new WeakMap<Int32Array, Buffer>();

function getByteView(words: Int32Array): Buffer {
  return byteViews.getOrInsertComputed(words, () => Buffer.from(words.buffer, words.byteOffset, words.byteLength));
}

function replaceByte(bytes: Buffer, from: number, to: number): Buffer {
  for (let offset = 0; offset < bytes.length; offset++) if (bytes[offset] === from) bytes[offset] = to;
  return bytes;
}
