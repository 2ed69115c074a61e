import type { EventColumns } from '../batch.ts';
import { countWords, NULL_ID } from '../ids.ts';
import type { EventSchema } from '../schema.ts';

/** Consecutive rows of one text user in a page store the id once. The later ones store this marker instead. */
export const SAME_USER = ~0;

/** More than any row takes besides its texts. */
const MAX_FIXED_WORDS = 32;

export type PageHandler = (partition: number, page: Uint8Array) => void;

/** Fills one page for each partition, and passes each to `onPage` when it is full. A subclass defines the rows. */
export abstract class PageWriter {
  protected readonly schema: EventSchema;
  protected readonly words: Int32Array;
  protected readonly usedWords: Int32Array;
  /** For each page, the code of its last text user among `words`, or 0. */
  protected readonly lastUsers: Int32Array;
  /** For each compact page, the file of its last row. */
  protected readonly lastFiles: Int32Array;
  protected readonly pageWords: number;
  readonly #onPage: PageHandler;

  constructor(schema: EventSchema, partitionCount: number, pageBytes: number, onPage: PageHandler) {
    this.schema = schema;
    // An odd number of cache lines, so that the pages' ends do not all fall in the same cache sets.
    this.pageWords = (pageBytes >> 2) | 16;
    this.words = new Int32Array(partitionCount * this.pageWords);
    this.usedWords = new Int32Array(partitionCount);
    this.lastUsers = new Int32Array(partitionCount);
    this.lastFiles = new Int32Array(partitionCount).fill(NULL_ID);
    this.#onPage = onPage;
  }

  write(partition: number, events: EventColumns, row: number): void {
    if (!this.append(partition, events, row)) this.#appendToNewPage(partition, events, row);
  }

  /** Writes the rows `order[start..end]` to partition 0, and passes on its last page. */
  writeRows(events: EventColumns, order: Int32Array, start: number, end: number): void {
    for (let index = start; index < end; index++) this.write(0, events, order[index]);
    this.finish();
  }

  /** Passes on the pages that are not full. */
  finish(): void {
    for (let partition = 0; partition < this.usedWords.length; partition++) this.#flush(partition);
  }

  /** Adds a row, unless its page is too full. */
  protected abstract append(partition: number, events: EventColumns, row: number): boolean;

  #appendToNewPage(partition: number, events: EventColumns, row: number): void {
    this.#flush(partition);
    if (this.append(partition, events, row)) return;
    // A row that is longer than a page gets one of its own size.
    this.#flush(partition);
    const columns = [events.user, ...this.schema.slots.map((slot) => events.slots[slot])];
    const wordCount = columns.reduce((total, column) => total + countWords(column[row], events.text), MAX_FIXED_WORDS);
    const Writer = this.constructor as new (...args: ConstructorParameters<typeof PageWriter>) => PageWriter;
    const writer = new Writer(this.schema, 1, wordCount * 4, (_, page) => this.#onPage(partition, page));
    writer.write(0, events, row);
    writer.finish();
  }

  #flush(partition: number): void {
    const wordCount = this.usedWords[partition];
    this.usedWords[partition] = 0;
    this.lastUsers[partition] = 0;
    this.lastFiles[partition] = NULL_ID;
    if (wordCount > 0)
      this.#onPage(partition, new Uint8Array(this.words.buffer, partition * this.pageWords * 4, wordCount * 4));
  }
}
