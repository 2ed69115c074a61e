// The hot loop: ordinary lines go from bytes to columns without a string or a call in between.
import { BACKSLASH, CR, LF, QUOTE, SPACE } from '../../formats/bytes/ascii.ts';
import {
  bytesBefore,
  eightOrNineDigits,
  fourDigits,
  isAboveComma,
  leadingDigits,
  nonDigits,
  POWERS,
  spread,
  stopBytes,
  tenDigits,
  ZEROS,
} from '../../formats/bytes/words.ts';
import { BATCH_ROWS } from '../batch.ts';
import { NULL_ID } from '../ids.ts';
import type { RawRows } from './raw-rows.ts';
import { DATE_TEXT, HAS_LONG_IDS, IS_JSON_LITERAL, type RowShape, SKIPPED, TIME, TIME_TEXT } from './shape.ts';
import { type TimeReader, UNREADABLE } from './time.ts';

/** The first byte of a byte-order mark. */
const MARK_START = 0xef;
const MAX_INTEGER_DIGITS = 9;
const NULL_TEXT = Buffer.from('null').readInt32LE();

/** The start and end offsets of the current line's `TIME_TEXT`, and then those of its `DATE_TEXT`. */
const timeOffsets = new Int32Array(4);

/** Whole lines, with a line end and some padding after the last. */
export interface Lines {
  bytes: Uint8Array;
  view: DataView;
  /** The same bytes, for decoding. */
  buffer: Buffer;
  end: number;
  /** `ALL_FOREIGN` where the bytes are not valid UTF-8, else 0. */
  nonAsciiMask: number;
}

/**
 * Adds the lines that start from `from` and before `end` to `rows`, until it is full or a line does not have the
 * shape. Returns the offset of the first line that it did not add.
 */
export function scanLines(
  lines: Lines,
  from: number,
  end: number,
  shape: RowShape,
  times: TimeReader,
  rows: RawRows,
): number {
  const { bytes, view } = lines;
  const { columns, constants, constantStarts, isPlain, allowsQuotes } = shape;
  const { batch, texts, starts } = rows;
  const { cells, ts } = batch;
  const text = texts.words;
  // `| 0` keeps a variable an unboxed integer, and spares each addition its overflow check.
  const nonAsciiMask = lines.nonAsciiMask | 0;
  const lastColumn = columns.length - 1;
  const hasTimeText = columns.some((column) => (column & 0xff) === TIME_TEXT);
  const hasDateText = hasTimeText && columns.some((column) => (column & 0xff) === DATE_TEXT);
  let row = batch.size | 0;
  let start = from | 0;

  line: while (start < end && row < BATCH_ROWS) {
    let offset = start;
    let textSize = texts.size | 0;
    let isIrregular = !isPlain;
    let fraction = 0;
    for (let index = 0; ; index++) {
      if (!isPlain) {
        for (let part = constantStarts[index], until = constantStarts[index + 1]; part < until; part += 2) {
          const length = constants[part + 1];
          if ((view.getInt32(offset, true) ^ constants[part]) << (32 - (length << 3)) !== 0) break line;
          offset = (offset + length) | 0;
        }
        if (index > lastColumn) break;
      }
      const column = columns[index];
      const role = column & 0xff;
      const stop = (column >> 8) & 0xff;
      const otherStop = (column >> 16) & 0xff;
      const isJsonLiteral = (column & IS_JSON_LITERAL) !== 0;
      if (role < TIME) {
        let valueStop = stop;
        let otherValueStop = otherStop;
        let word = view.getInt32(offset, true);
        if ((word & 0xff) === QUOTE && allowsQuotes) {
          valueStop = QUOTE;
          otherValueStop = BACKSLASH;
          offset = (offset + 1) | 0;
          word = view.getInt32(offset, true);
        }
        const firstByte = word & 0xff;
        let next = firstByte;
        let digitCount = 0;
        let code = 0;
        if ((column & HAS_LONG_IDS) === 0 && (firstByte ^ 0x30) < 10) {
          const first = word ^ ZEROS;
          const second = view.getInt32(offset + 4, true) ^ ZEROS;
          if (nonDigits(first) !== 0) {
            digitCount = bytesBefore(nonDigits(first));
            code = leadingDigits(first, digitCount);
          } else if (nonDigits(second) !== 0) {
            const moreDigits = bytesBefore(nonDigits(second));
            digitCount = 4 + moreDigits;
            code = (Math.imul(fourDigits(first), POWERS[moreDigits]) + leadingDigits(second, moreDigits)) | 0;
          } else {
            const ninth = view.getUint8(offset + 8) ^ 0x30;
            digitCount = ninth < 10 ? 9 : 8;
            code = eightOrNineDigits(first, second, ninth);
          }
          next = view.getUint8(offset + digitCount);
        }
        const hasEnded = next === valueStop || next === otherValueStop || next === QUOTE || next < SPACE;
        if (hasEnded && digitCount === 0) {
          if (isJsonLiteral) break line;
          code = NULL_ID;
        } else if (hasEnded && (firstByte !== 0x30 || digitCount === 1)) {
          offset = (offset + digitCount) | 0;
        } else if (isJsonLiteral && word === NULL_TEXT) {
          code = NULL_ID;
          offset = (offset + 4) | 0;
        } else {
          if (firstByte === SPACE || firstByte === MARK_START) break line;
          const textStart = offset;
          const pattern = spread(otherValueStop);
          let flags = 0;
          code = ~textSize;
          for (; ; offset = (offset + 4) | 0, word = view.getInt32(offset, true)) {
            if (!isAboveComma(word, pattern)) flags = stopBytes(word, valueStop, otherValueStop, nonAsciiMask);
            if (flags !== 0) break;
            text[textSize] = word;
            textSize = (textSize + 1) | 0;
          }
          const length = bytesBefore(flags);
          text[textSize] = word & ~(-1 << (8 * length));
          textSize = (textSize + 1) | 0;
          offset = (offset + length) | 0;
          if (offset === textStart || view.getUint8(offset - 1) === SPACE) break line;
          if ((column & HAS_LONG_IDS) !== 0 && offset - textStart <= MAX_INTEGER_DIGITS) {
            columns[index] = column & ~HAS_LONG_IDS;
            continue line;
          }
          if (isJsonLiteral && !isPlainJsonNumber(bytes, textStart, offset)) break line;
        }
        if (valueStop !== stop) {
          if (view.getUint8(offset++) !== QUOTE) break line;
          isIrregular = true;
        }
        cells[(role * BATCH_ROWS + row) | 0] = code;
      } else if (role === SKIPPED) {
        if (view.getUint8(offset) !== QUOTE) offset = findStop(view, offset, stop, otherStop);
        else {
          offset = findStop(view, offset + 1, QUOTE, BACKSLASH);
          if (view.getUint8(offset++) !== QUOTE) break line;
        }
      } else if (role !== TIME) {
        timeOffsets[2 * (role - TIME_TEXT)] = offset;
        offset = findStop(view, offset, stop, otherStop);
        timeOffsets[2 * (role - TIME_TEXT) + 1] = offset;
      } else {
        const timeStart = offset;
        const seconds = tenDigits(view, offset);
        const next = view.getUint8(offset + 10);
        if (seconds >= 0 && (next ^ 0x30) > 9 && next !== 0x2e) {
          ts[row] = seconds;
          offset = (offset + 10) | 0;
        } else {
          offset = findStop(view, offset, stop, otherStop);
          ts[row] = times.readBytes(bytes, timeStart, offset);
          if (ts[row] === UNREADABLE) break line;
          fraction = times.fraction | 0;
          isIrregular ||= offset - timeStart > 10 || fraction !== 0 || bytes[timeStart + 4] === 0x2d;
        }
        if (isJsonLiteral && !isPlainJsonNumber(bytes, timeStart, offset)) break line;
      }
      if (isPlain) {
        if (index === lastColumn) break;
        if (view.getUint8(offset) !== stop) break line;
        offset = (offset + 1) | 0;
      }
    }
    const lineEnd = view.getUint8(offset++);
    if (lineEnd !== LF) {
      if (lineEnd !== CR) break;
      if (bytes[offset] === LF) offset++;
    }
    if (hasTimeText) {
      ts[row] = hasDateText
        ? times.readDateAndTime(lines.buffer, timeOffsets[2], timeOffsets[3], timeOffsets[0], timeOffsets[1])
        : times.readCell(lines.buffer, timeOffsets[0], timeOffsets[1]);
      if (ts[row] === UNREADABLE) break;
      fraction = times.fraction;
      isIrregular = true;
    }
    if (isIrregular) rows.irregularCount++;
    if (fraction !== 0) {
      batch.fraction[row] = fraction;
      rows.hasFractions = true;
    }
    starts[row++] = start;
    batch.size = row;
    texts.size = textSize;
    start = offset;
  }
  return start;
}

/** The offset of the next control character, quote, or either stop. */
function findStop(view: DataView, from: number, stop: number, otherStop: number): number {
  const pattern = spread(otherStop);
  for (let offset = from | 0; ; offset = (offset + 4) | 0) {
    const word = view.getInt32(offset, true);
    if (isAboveComma(word, pattern)) continue;
    const flags = stopBytes(word, stop, otherStop, 0);
    if (flags !== 0) return (offset + bytesBefore(flags)) | 0;
  }
}

/** Whether the bytes are digits without a leading zero, and perhaps a point and more digits. */
function isPlainJsonNumber(bytes: Uint8Array, start: number, end: number): boolean {
  let point = end;
  for (let offset = start; offset < end; offset++) {
    if ((bytes[offset] ^ 0x30) < 10) continue;
    if (bytes[offset] !== 0x2e || point < end) return false;
    point = offset;
  }
  return point > start && point !== end - 1 && (bytes[start] !== 0x30 || point === start + 1);
}
