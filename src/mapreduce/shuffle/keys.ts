// Keys are encoded as UTF-8 whose bytes sort as the keys do, and which has no character that Hadoop Streaming interprets.
import type { ByteBuilder } from '../../formats/bytes/byte-builder.ts';
import { flagBytesBelow, spread } from '../../formats/bytes/words.ts';

/** Keys sort by type in this order, numbers by value, strings by code point, and arrays element by element. */
export type Key = null | boolean | number | string | readonly Key[];

const [NULL, FALSE, TRUE, NUMBER, STRING, ARRAY] = Buffer.from('012nsz');
/** Terminates a string or an array inside an array. It sorts below all that they can contain. */
const END = 0x0e;
const ESCAPE = '\x0f';
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what must be escaped
const UNSAFE = /[\0-\x0f]|\p{Surrogate}/gu;
// biome-ignore lint/suspicious/noControlCharactersInRegex: the escape character
const ESCAPED = /\x0f(.{4})/g;
const UNSAFE_LIMITS = spread(0x10);
/** Each 32-bit half of a number is six base-64 digits. */
const WORD_DIGITS = 6;
const DIGIT_ZERO = 48;
const float = new DataView(new ArrayBuffer(8));

/** Appends a key's encoding. Equal keys give equal bytes. */
export function writeKey(output: ByteBuilder, key: Key): void {
  if (typeof key === 'string') writeString(output, key);
  else if (typeof key === 'number') writeNumber(output, key);
  else if (Array.isArray(key)) {
    output.appendByte(ARRAY);
    for (let i = 0; i < key.length; i++) {
      const part = key[i];
      if (typeof part === 'string') writeString(output, part);
      else writeKey(output, part);
      if (typeof part === 'string' || Array.isArray(part)) output.appendByte(END);
    }
  } else {
    checkKeyType(key);
    output.appendByte(key === null ? NULL : key ? TRUE : FALSE);
  }
}

/** Throws unless a value is a `Key`. */
export function checkKeyType(key: unknown): void {
  if (typeof key === 'string' || typeof key === 'number' || typeof key === 'boolean' || key === null) return;
  if (Array.isArray(key)) {
    for (let i = 0; i < key.length; i++) checkKeyType(key[i]);
    return;
  }
  const actual = key === undefined ? 'undefined' : `a value of type ${Object(key).constructor?.name ?? 'Object'}`;
  const remedy = typeof key === 'bigint' ? ` Convert the integer ${key} with String().` : '';
  throw new TypeError(`A key is a string, number, boolean, null or an array of those, not ${actual}.${remedy}`);
}

/** Reverses `writeKey`. */
export function decodeKey(text: string): Key {
  return text.charCodeAt(0) === STRING ? unescapeUnits(text.slice(1)) : readKey({ text, position: 0 });
}

/** Formats an encoded key for a message, as the job wrote it. */
export function formatKey(text: string): string {
  const key = decodeKey(text);
  return Array.isArray(key) ? JSON.stringify(key) : String(key);
}

function writeString(output: ByteBuilder, text: string): void {
  output.reserve(3 * text.length + 5);
  const { bytes, view } = output;
  const start = output.length + 1;
  bytes[start - 1] = STRING;
  const end = output.writeTextAt(start, text);
  view.setInt32(end, -1);
  let flags = 0;
  for (let i = start; i < end; i += 4) flags |= flagBytesBelow(view.getInt32(i, true), UNSAFE_LIMITS);
  if (flags === 0 && (end - start === text.length || text.isWellFormed())) output.length = end;
  else {
    output.length = start;
    output.append(Buffer.from(text.replace(UNSAFE, escapeUnit)));
  }
}

/** A float's bits sort as the number does once the sign bit is flipped, or for a negative number every bit. */
function writeNumber(output: ByteBuilder, number: number): void {
  output.reserve(1 + 2 * WORD_DIGITS);
  float.setFloat64(0, Number.isNaN(number) ? Number.NaN : number + 0);
  const flip = float.getInt32(0) >> 31;
  const high = float.getInt32(0) ^ (flip | 0x80000000);
  const low = float.getInt32(4) ^ flip;
  const { bytes, length } = output;
  bytes[length] = NUMBER;
  for (let i = 1; i <= WORD_DIGITS; i++) {
    const shift = 6 * (WORD_DIGITS - i);
    bytes[length + i] = DIGIT_ZERO + ((high >>> shift) & 63);
    bytes[length + i + WORD_DIGITS] = DIGIT_ZERO + ((low >>> shift) & 63);
  }
  output.length += 1 + 2 * WORD_DIGITS;
}

function readKey(cursor: { text: string; position: number }): Key {
  const { text } = cursor;
  const tag = text.charCodeAt(cursor.position++);
  const start = cursor.position;
  if (tag === NUMBER) {
    cursor.position += 2 * WORD_DIGITS;
    return readNumber(text, start);
  }
  if (tag === STRING) {
    cursor.position = text.indexOf('\x0e', start) + 1;
    return unescapeUnits(text.slice(start, cursor.position - 1));
  }
  if (tag !== ARRAY) return tag === NULL ? null : tag === TRUE;
  const parts: Key[] = [];
  while (cursor.position < text.length && text.charCodeAt(cursor.position) !== END) parts.push(readKey(cursor));
  cursor.position++;
  return parts;
}

function readNumber(text: string, start: number): number {
  let high = 0;
  let low = 0;
  for (let i = start; i < start + WORD_DIGITS; i++) {
    high = (high << 6) | (text.charCodeAt(i) - DIGIT_ZERO);
    low = (low << 6) | (text.charCodeAt(i + WORD_DIGITS) - DIGIT_ZERO);
  }
  const flip = ~high >> 31;
  float.setInt32(0, high ^ (flip | 0x80000000));
  float.setInt32(4, low ^ flip);
  return float.getFloat64(0);
}

function escapeUnit(unit: string): string {
  return ESCAPE + unit.charCodeAt(0).toString(16).padStart(4, '0');
}

function unescapeUnits(text: string): string {
  return text.includes(ESCAPE)
    ? text.replace(ESCAPED, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)))
    : text;
}
