/** UTF-8 text in 32-bit words. For short text, a loop over these is faster than `TypedArray.set`. */
export interface EncodedText {
  words: Int32Array;
  byteLength: number;
}

/** Encodes `text` for `writeText`. */
export function encodeText(text: string): EncodedText {
  const byteLength = Buffer.byteLength(text);
  const bytes = Buffer.alloc(byteLength + 3);
  bytes.write(text);
  return {
    words: Int32Array.from({ length: bytes.length >> 2 }, (_, index) => bytes.readInt32LE(4 * index)),
    byteLength,
  };
}

/** Writes text at `offset`, and returns its end offset. It may overwrite the next three bytes. */
export function writeText(view: DataView, offset: number, { words, byteLength }: EncodedText): number {
  for (let index = 0; index < words.length; index++) view.setInt32(offset + 4 * index, words[index], true);
  return offset + byteLength;
}
