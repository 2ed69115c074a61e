import { CR, LF } from '../../formats/bytes/ascii.ts';
import { equalBytes } from '../../formats/bytes/words.ts';

/** From this length, one native search for each line is faster than testing each word. */
const MIN_LONG_LINE_BYTES = 100;
const LF_WORD = 0x0a0a0a0a;
const CR_WORD = 0x0d0d0d0d;

/** The line ends among some bytes, counted without the parser. At least 33 bytes follow them, and none is a line end. */
export function countLines(bytes: Buffer, length: number): number {
  const hasLongLines = bytes.indexOf(LF) >= MIN_LONG_LINE_BYTES;
  const lines = hasLongLines
    ? searchLineFeeds(bytes.subarray(0, length))
    : countLineFeeds(new Int32Array(bytes.buffer, 0, ((length + 31) >> 5) << 3));
  return bytes.subarray(0, length).includes(CR) ? lines + countLoneReturns(new DataView(bytes.buffer), length) : lines;
}

function searchLineFeeds(bytes: Buffer): number {
  let count = 0;
  for (let offset = bytes.indexOf(LF); offset >= 0; offset = bytes.indexOf(LF, offset + 1)) count++;
  return count;
}

function countLineFeeds(words: Int32Array): number {
  let count = 0;
  for (let offset = 0; offset < words.length; offset += 8) {
    const first =
      flagLineFeeds(words[offset]) +
      flagLineFeeds(words[offset + 1]) +
      flagLineFeeds(words[offset + 2]) +
      flagLineFeeds(words[offset + 3]);
    const second =
      flagLineFeeds(words[offset + 4]) +
      flagLineFeeds(words[offset + 5]) +
      flagLineFeeds(words[offset + 6]) +
      flagLineFeeds(words[offset + 7]);
    count = (count + sumBytes(first + second)) | 0;
  }
  return count;
}

/** A one in each byte that is a line feed. */
function flagLineFeeds(word: number): number {
  return equalBytes(word, LF_WORD) >>> 7;
}

function countLoneReturns(view: DataView, length: number): number {
  let count = 0;
  for (let offset = 0; offset < length; offset += 4) {
    const lone =
      equalBytes(view.getInt32(offset, true), CR_WORD) & ~equalBytes(view.getInt32(offset + 1, true), LF_WORD);
    count = (count + sumBytes(lone >>> 7)) | 0;
  }
  return count;
}

function sumBytes(word: number): number {
  return Math.imul(word, 0x01010101) >>> 24;
}
