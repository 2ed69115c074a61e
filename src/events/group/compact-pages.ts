// Events cross the shuffle in pages of 32-bit words. In a compact page a row is four words, then the words of its text
// ids. The four are the time, the user, the item, and category * 4 + behaviour. For text, a user or an item is
// ~(its number of words), and a category is TEXT_CATEGORY + that number. Null is text of no words.
// Before a row whose file is not that of the row before it stand `FILE_MARKER` and that file.
import type { EventBatch, EventColumns } from '../batch.ts';
import { FILE } from '../fields.ts';
import { compareIds, copyText, ID_LIMIT, NULL_ID } from '../ids.ts';
import { PageWriter, SAME_USER } from './page-writer.ts';

export const ROW_WORDS = 4;
/** No time is this early. */
export const FILE_MARKER = 1;
/** Above every integer id. */
export const TEXT_CATEGORY = ID_LIMIT;

/** Writes the 16-byte rows of events that have a usual name, a time in whole seconds and no optional field. */
export class CompactPageWriter extends PageWriter {
  /** Writes a batch, each row to its partition. */
  writeBatch(partitions: Int32Array, events: EventBatch): void {
    const { user, item, category, size } = events;
    for (let row = 0; row < size; row++) {
      if ((user[row] | item[row] | category[row]) >= 0) row = this.#appendIntegers(partitions, events, row);
      if (row < size) this.write(partitions[row], events, row);
    }
  }

  protected override append(partition: number, events: EventColumns, row: number): boolean {
    const { words } = this;
    const pageStart = partition * this.pageWords;
    const limit = pageStart + this.pageWords;
    const file = events.slots[FILE][row];
    const markerWords = file === this.lastFiles[partition] ? 0 : 2;
    const start = pageStart + this.usedWords[partition] + markerWords;
    let end = start + ROW_WORDS;
    if (end > limit) return false;

    let user = events.user[row];
    let item = events.item[row];
    let category = events.category[row];
    const { text } = events;
    if (user < 0 && compareIds(user, text, this.lastUsers[partition], words) === 0) user = SAME_USER;
    else if (user < 0) {
      const wordCount = copyText(user, text, words, end, limit);
      if (wordCount === 0) return false;
      this.lastUsers[partition] = ~end;
      user = ~wordCount;
      end += wordCount;
    }
    if (item < NULL_ID) {
      const wordCount = copyText(item, text, words, end, limit);
      if (wordCount === 0) return false;
      item = ~wordCount;
      end += wordCount;
    }
    if (category < 0) {
      const wordCount = category === NULL_ID ? 0 : copyText(category, text, words, end, limit);
      if (wordCount === 0 && category !== NULL_ID) return false;
      category = TEXT_CATEGORY + wordCount;
      end += wordCount;
    }
    if (markerWords > 0) {
      words[start - 2] = FILE_MARKER;
      words[start - 1] = file;
      this.lastFiles[partition] = file;
    }
    writeRow(words, start, events.ts[row], user, item, category, events.behavior[row]);
    this.usedWords[partition] = end - pageStart;
    return true;
  }

  /** Stops at the first row that has text, or whose page is full or has had another file. A batch has one file. */
  #appendIntegers(partitions: Int32Array, events: EventBatch, from: number): number {
    const { words, usedWords, lastFiles, pageWords } = this;
    const file = events.slots[FILE][from];
    const { user, item, category, behavior, ts, size } = events;
    for (let row = from; row < size; row++) {
      const partition = partitions[row];
      const used = usedWords[partition];
      if ((user[row] | item[row] | category[row]) < 0 || used + ROW_WORDS > pageWords) return row;
      if (lastFiles[partition] !== file) return row;
      usedWords[partition] = used + ROW_WORDS;
      writeRow(words, partition * pageWords + used, ts[row], user[row], item[row], category[row], behavior[row]);
    }
    return size;
  }
}

function writeRow(
  words: Int32Array,
  index: number,
  ts: number,
  user: number,
  item: number,
  category: number,
  behavior: number,
): void {
  words[index] = ts;
  words[index + 1] = user;
  words[index + 2] = item;
  words[index + 3] = (category << 2) | behavior;
}
