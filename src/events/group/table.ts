import { type EventColumns, isTransaction } from '../batch.ts';
import type { IdDictionary } from '../dictionary.ts';
import { CATEGORY, FILE, ITEM, NAME, SLOT_COUNT, USER } from '../fields.ts';
import { copyText, countWords, NULL_ID } from '../ids.ts';
import type { EventSchema } from '../schema.ts';
import { growArray } from '../typed-arrays.ts';
import { CompactPageWriter, FILE_MARKER, ROW_WORDS, TEXT_CATEGORY } from './compact-pages.ts';
import type { EventNames } from './event-names.ts';
import { SAME_USER } from './page-writer.ts';
import { MONEY_WORDS, moneyValues, moneyWords, WIDE_PAGE_MARKER, WidePageWriter } from './wide-pages.ts';

/** The five columns, the file and two orders of a compact row. */
const COMPACT_ROW_BYTES = 29;
const MAX_PAGE_ROWS = 4096;

/** What turns a page's users and unlisted event names into small integers. */
export interface Dictionaries {
  users: IdDictionary;
  /** Absent where the names are to be written to pages again. */
  names?: EventNames;
}

/** Events unpacked from pages. Text ids stay where they are in the pages. */
export class EventTable implements EventColumns {
  readonly schema: EventSchema;
  size = 0;
  /** Until a wide page is loaded, only the user, item, category, file, behaviour and seconds are filled. */
  isWide = false;
  slots: Int32Array[] = Array.from({ length: SLOT_COUNT }, () => new Int32Array(0));
  user = this.slots[USER];
  item = this.slots[ITEM];
  category = this.slots[CATEGORY];
  name = this.slots[NAME];
  behavior = new Uint8Array(0);
  ts = new Uint32Array(0);
  fraction = new Int32Array(0);
  amount = new Float64Array(0);
  price = new Float64Array(0);
  quantity = new Float64Array(0);
  text = new Int32Array(1);
  #textSize = 1;
  /** The rows that fit the columns of compact rows, and those of wide rows. */
  readonly #capacities = [0, 0];

  constructor(schema: EventSchema) {
    this.schema = schema;
  }

  /** The memory that the rows take, sorting included. */
  get bytes(): number {
    const wideBytes = this.isWide ? 4 * this.schema.slots.length + (this.schema.hasMoney ? 24 : 0) : 0;
    return this.size * (COMPACT_ROW_BYTES + wideBytes) + this.#textSize * 4;
  }

  /** Adds a page. Without dictionaries, its users and event names keep their codes. */
  load(page: Uint8Array, dictionaries?: Dictionaries): void {
    const start = this.#textSize;
    const end = start + page.length / 4;
    const firstRow = this.size;
    if (end > this.text.length) this.text = growArray(this.text, end);
    new Uint8Array(this.text.buffer).set(page, start * 4);
    const isWidePage = this.text[start] === WIDE_PAGE_MARKER;
    const wasWide = this.isWide;
    this.isWide ||= isWidePage;
    this.#reserve(firstRow + Math.ceil(page.length / 4 / (isWidePage ? this.schema.slots.length + 3 : ROW_WORDS)));
    if (isWidePage && !wasWide) this.#widenRows(0);
    if (isWidePage) this.#loadWide(start + 1, end, dictionaries);
    else this.#loadCompact(start, end, dictionaries?.users);
    if (wasWide && !isWidePage) this.#widenRows(firstRow);
  }

  /** Copies an id from another array, and returns its code here. */
  addText(code: number, text: Int32Array): number {
    const start = this.#textSize;
    const end = start + countWords(code, text);
    if (end === start) return code;
    if (end > this.text.length) this.text = growArray(this.text, end);
    this.#textSize += copyText(code, text, this.text, start, end);
    return ~start;
  }

  /** Writes some rows as pages. */
  writePages(rows: Int32Array, onPage: (page: Uint8Array) => void): void {
    const Writer = this.isWide ? WidePageWriter : CompactPageWriter;
    const writer = new Writer(this.schema, 1, Math.min(rows.length, MAX_PAGE_ROWS) * 16 + 512, (_, page) =>
      onPage(page),
    );
    writer.writeRows(this, rows, 0, rows.length);
  }

  clear(): void {
    this.size = 0;
    this.isWide = false;
    this.#textSize = 1;
  }

  #loadCompact(start: number, end: number, users?: IdDictionary): void {
    const { user, item, category, behavior, ts, text } = this;
    let row = this.size;
    const files = this.slots[FILE];
    let file = NULL_ID;
    let hasText = false;
    let lastInteger = -1;
    let integerIndex = 0;
    let textIndex = 0;
    for (let index = start; index < end; row++) {
      if (text[index] === FILE_MARKER) {
        file = text[index + 1];
        index += 2;
      }
      files[row] = file;
      const userCode = text[index + 1];
      let itemCode = text[index + 2];
      let categoryCode = text[index + 3] >>> 2;
      ts[row] = text[index];
      behavior[row] = text[index + 3] & 3;
      index += ROW_WORDS;
      if (userCode >= 0) {
        if (userCode !== lastInteger) integerIndex = users ? users.indexOf(userCode, text) : userCode;
        lastInteger = userCode;
        user[row] = integerIndex;
      } else {
        if (userCode !== SAME_USER) textIndex = users ? users.indexOf(~index, text) : ~index;
        index += ~userCode;
        user[row] = textIndex;
        hasText ||= !users;
      }
      if (itemCode < NULL_ID) {
        const wordCount = ~itemCode;
        itemCode = ~index;
        index += wordCount;
        hasText = true;
      }
      if (categoryCode >= TEXT_CATEGORY) {
        const wordCount = categoryCode - TEXT_CATEGORY;
        categoryCode = wordCount === 0 ? NULL_ID : ~index;
        index += wordCount;
        hasText ||= wordCount > 0;
      }
      item[row] = itemCode;
      category[row] = categoryCode;
    }
    this.size = row;
    if (hasText) this.#textSize = end;
  }

  #loadWide(start: number, end: number, { users, names }: Partial<Dictionaries> = {}): void {
    const { user, name, behavior, ts, fraction, text, schema } = this;
    const columns = schema.slots.map((slot) => this.slots[slot]);
    let row = this.size;
    let textIndex = 0;
    for (let index = start; index < end; row++) {
      ts[row] = text[index];
      behavior[row] = text[index + 1] & 7;
      fraction[row] = text[index + 1] >> 3;
      const userCode = text[index + 2];
      index += 3;
      if (userCode >= 0) user[row] = users ? users.indexOf(userCode, text) : userCode;
      else {
        if (userCode !== SAME_USER) textIndex = users ? users.indexOf(~index, text) : ~index;
        index += ~userCode;
        user[row] = textIndex;
      }
      for (let column = 0; column < columns.length; column++) {
        const code = text[index++];
        columns[column][row] = code >= NULL_ID ? code : ~index;
        if (code < NULL_ID) index += ~code;
      }
      if (names && name[row] >>> 0 >= names.listedCount) name[row] = names.resolve(name[row], text);
      if (schema.hasMoney && isTransaction(behavior[row])) {
        for (let word = 0; word < MONEY_WORDS; word++) moneyWords[word] = text[index++];
        this.amount[row] = moneyValues[0];
        this.price[row] = moneyValues[1];
        this.quantity[row] = moneyValues[2];
      }
    }
    this.size = row;
    this.#textSize = end;
  }

  /** Fills the columns that compact rows leave out, from row `from` on. */
  #widenRows(from: number): void {
    this.name.set(this.behavior.subarray(from, this.size), from);
    this.fraction.fill(0, from, this.size);
  }

  #reserve(rowCount: number): void {
    const { slots, schema, isWide } = this;
    if (rowCount <= this.#capacities[Number(isWide)]) return;
    const capacity = Math.max(rowCount, 2 * this.#capacities[Number(isWide)]);
    const grow = <T extends Uint8Array | Int32Array | Uint32Array | Float64Array>(array: T): T =>
      array.length < capacity ? growArray(array, capacity) : array;
    for (const slot of [USER, ...(isWide ? schema.slots : [ITEM, CATEGORY, FILE])]) slots[slot] = grow(slots[slot]);
    [this.user, this.item, this.category, this.name] = [slots[USER], slots[ITEM], slots[CATEGORY], slots[NAME]];
    this.behavior = grow(this.behavior);
    this.ts = grow(this.ts);
    if (isWide) this.fraction = grow(this.fraction);
    if (schema.hasMoney)
      [this.amount, this.price, this.quantity] = [grow(this.amount), grow(this.price), grow(this.quantity)];
    this.#capacities[Number(isWide)] = capacity;
  }
}
