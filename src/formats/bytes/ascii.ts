export const TAB = 9;
export const LF = 10;
export const CR = 13;
export const SPACE = 0x20;
export const QUOTE = 0x22;
export const COMMA = 0x2c;
export const BACKSLASH = 0x5c;
/** V8 may represent a longer string as a slice, whose characters are slow to read one by one. */
const MAX_LOOP_LENGTH = 12;

/** Compares two byte ranges. For short keys this is faster than `Buffer.compare`. */
export function compareByteRanges(
  a: Uint8Array,
  from: number,
  to: number,
  b: Uint8Array,
  start: number,
  end: number,
): number {
  const shared = Math.min(to - from, end - start);
  for (let i = 0; i < shared; i++) {
    const difference = a[from + i] - b[start + i];
    if (difference !== 0) return difference;
  }
  return to - from - (end - start);
}

/** The end offset of the tab-separated field that starts at `from`. */
export function findFieldEnd(bytes: Uint8Array, from: number, to: number): number {
  let position = from;
  while (position < to && bytes[position] !== TAB) position++;
  return position;
}

/** Writes text as UTF-8, or bytes unchanged, and returns the end offset. It needs `getMaxByteLength(data)` bytes. */
export function writeData(target: Buffer, position: number, data: string | Uint8Array): number {
  if (typeof data !== 'string') {
    target.set(data, position);
    return position + data.length;
  }
  if (data.length > MAX_LOOP_LENGTH) return position + target.write(data, position);
  for (let i = 0; i < data.length; i++) {
    const code = data.charCodeAt(i);
    if (code > 127) return position + target.write(data, position);
    target[position + i] = code;
  }
  return position + data.length;
}

/** The maximum number of bytes that `writeData` writes. */
export function getMaxByteLength(data: string | Uint8Array): number {
  return typeof data === 'string' ? data.length * 3 : data.length;
}

/** Reads a little-endian 32-bit integer, without the argument checks of `Buffer`. */
export function readInt32(bytes: Uint8Array, position: number): number {
  return bytes[position] | (bytes[position + 1] << 8) | (bytes[position + 2] << 16) | (bytes[position + 3] << 24);
}
