// A wide page starts with a zero word, which no time is. A row is its time, fraction * 8 + behaviour, the user, and each
// slot of the schema. An id is its own code, or else ~(its number of words) followed by those words. Where the schema
// has money, a purchase or refund ends with its amount, price and quantity, as doubles.
import { type EventColumns, isTransaction } from '../batch.ts';
import { compareIds, copyText, NULL_ID } from '../ids.ts';
import { PageWriter, SAME_USER } from './page-writer.ts';

export const WIDE_PAGE_MARKER = 0;
export const MONEY_WORDS = 6;

/** One row's money, and the same bytes as words. */
export const moneyValues = new Float64Array(MONEY_WORDS / 2);
export const moneyWords = new Int32Array(moneyValues.buffer);

/** Writes rows that hold all that the schema has. */
export class WidePageWriter extends PageWriter {
  readonly #slots = Int32Array.from(this.schema.slots);

  protected override append(partition: number, events: EventColumns, row: number): boolean {
    const { words } = this;
    const { text } = events;
    const slots = this.#slots;
    const pageStart = partition * this.pageWords;
    // The limit leaves space for the fixed words that may follow any text.
    const limit = pageStart + this.pageWords - slots.length - MONEY_WORDS;
    let end = pageStart + this.usedWords[partition];
    if (end + 4 > limit) return false;
    if (end === pageStart) words[end++] = WIDE_PAGE_MARKER;
    words[end++] = events.ts[row];
    words[end++] = (events.fraction[row] << 3) | events.behavior[row];

    const user = events.user[row];
    if (user >= 0) words[end++] = user;
    else if (compareIds(user, text, this.lastUsers[partition], words) === 0) words[end++] = SAME_USER;
    else {
      const wordCount = copyText(user, text, words, end + 1, limit);
      if (wordCount === 0) return false;
      this.lastUsers[partition] = ~(end + 1);
      words[end] = ~wordCount;
      end += wordCount + 1;
    }
    for (let index = 0; index < slots.length; index++) {
      const code = events.slots[slots[index]][row];
      if (code >= NULL_ID) {
        words[end++] = code;
        continue;
      }
      const wordCount = copyText(code, text, words, end + 1, limit);
      if (wordCount === 0) return false;
      words[end] = ~wordCount;
      end += wordCount + 1;
    }
    if (this.schema.hasMoney && isTransaction(events.behavior[row])) {
      moneyValues[0] = events.amount[row];
      moneyValues[1] = events.price[row];
      moneyValues[2] = events.quantity[row];
      for (let index = 0; index < MONEY_WORDS; index++) words[end++] = moneyWords[index];
    }
    this.usedWords[partition] = end - pageStart;
    return true;
  }
}
