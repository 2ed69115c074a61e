import { CR, LF } from '../../formats/bytes/ascii.ts';
import { BATCH_ROWS } from '../batch.ts';
import { type IdTexts, NULL_ID } from '../ids.ts';
import { FAILED, skipSpaces } from './json-skip.ts';
import { type JsonWalker, NO_VALUE } from './json-walker.ts';
import type { RawRows } from './raw-rows.ts';
import type { Lines } from './scan.ts';
import { DATE_TEXT, TIME } from './shape.ts';
import { type TimeReader, UNREADABLE } from './time.ts';

/** What reads one file's JSON lines of any shape. */
export interface JsonScanner {
  walker: JsonWalker;
  /** The slots to fill. */
  slots: number[];
  hasDate: boolean;
  times: TimeReader;
}

/** As `scanLines` does, adds lines to `rows` until one needs the plain reader, and returns that line's offset. */
export function scanJsonLines(lines: Lines, from: number, end: number, scanner: JsonScanner, rows: RawRows): number {
  const { walker, slots, hasDate, times } = scanner;
  const { ranks, starts, ends } = walker;
  const { bytes, buffer } = lines;
  const { batch, texts } = rows;
  let start = from;
  while (start < end && batch.size < BATCH_ROWS) {
    const objectEnd = walker.walk(lines, start);
    if (objectEnd === FAILED || ranks[TIME] === NO_VALUE || (hasDate && ranks[DATE_TEXT] === NO_VALUE)) break;
    const lineEnd = skipSpaces(bytes, objectEnd);
    if (bytes[lineEnd] !== LF && bytes[lineEnd] !== CR) break;
    const seconds = hasDate
      ? times.readDateAndTime(buffer, starts[DATE_TEXT], ends[DATE_TEXT], starts[TIME], ends[TIME])
      : times.readCell(buffer, starts[TIME], ends[TIME]);
    if (seconds === UNREADABLE) break;

    const row = batch.size++;
    for (const slot of slots)
      batch.cells[slot * BATCH_ROWS + row] =
        ranks[slot] === NO_VALUE ? NULL_ID : encodeId(lines, starts[slot], ends[slot], texts);
    batch.ts[row] = seconds;
    batch.fraction[row] = times.fraction;
    rows.hasFractions ||= times.fraction !== 0;
    rows.irregularCount++;
    rows.starts[row] = start;
    start = bytes[lineEnd] === CR && bytes[lineEnd + 1] === LF ? lineEnd + 2 : lineEnd + 1;
  }
  return start;
}

/** `IdTexts.encode` for bytes that are not empty and hold no NUL. */
function encodeId({ bytes, view }: Lines, start: number, end: number, texts: IdTexts): number {
  if (end - start <= 9 && (bytes[start] !== 0x30 || end === start + 1)) {
    let integer = 0;
    let offset = start;
    for (; offset < end && (bytes[offset] ^ 0x30) < 10; offset++) integer = integer * 10 + (bytes[offset] ^ 0x30);
    if (offset === end) return integer;
  }
  texts.reserve(((end - start) >> 2) + 1);
  const { words } = texts;
  const code = ~texts.size;
  let index = texts.size;
  let offset = start;
  for (; offset + 4 <= end; offset += 4) words[index++] = view.getInt32(offset, true);
  words[index++] = view.getInt32(offset, true) & ~(-1 << (8 * (end - offset)));
  texts.size = index;
  return code;
}
