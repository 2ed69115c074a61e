import { BATCH_ROWS, EventBatch } from '../batch.ts';
import { IdTexts } from '../ids.ts';
import { BEHAVIORS, type Behavior, type Reason } from '../model.ts';

/** The names of `BEHAVIORS` start every batch's texts, under these codes. */
export const OWN_NAME_CODES = [~1, ~2, ~4, ~5];
/** The words that they and the empty text take. */
export const OWN_NAMES_SIZE = 6;

/** A line's item, category, price and quantity, as they are written. */
export type RawLine = [item: string, category: string, price: string, quantity: string];

/** What the columns cannot hold of a row that the plain reader read. */
export interface RowDetails {
  /** Why the line cannot be read, or is erased. The row's time is then `UNREADABLE`, and its other columns mean nothing. */
  malformed?: Reason;
  /** Of such a line: its cells, as far as they can be told apart. */
  cells?: string[];
  /** A time that is unreadable, as it is written. */
  time?: string;
  /** The lines after the first. */
  extraLines?: RawLine[];
}

/** Data rows as they were read, before they are validated. */
export class RawRows {
  /** Each mapped field's slot and the time are filled, and `behavior`, `name` and the money are not yet. */
  readonly batch = new EventBatch();
  readonly texts = new IdTexts();
  /** Where each row's line starts in its block. */
  readonly starts = new Int32Array(BATCH_ROWS);
  readonly details = new Map<number, RowDetails>();
  /** How many rows needed more than splitting at the separator. */
  irregularCount = 0;
  /** Whether any row's `fraction` is not 0. */
  hasFractions = false;

  constructor() {
    for (const name of BEHAVIORS) this.texts.encode(name);
  }

  /** The id code of an event name. Those of `BEHAVIORS` are the fastest to validate. */
  encodeName(name: string): number {
    return OWN_NAME_CODES[BEHAVIORS.indexOf(name as Behavior)] ?? this.texts.encode(name);
  }

  clear(): void {
    if (this.hasFractions) this.batch.fraction.fill(0);
    if (this.details.size > 0) this.details.clear();
    this.batch.size = 0;
    this.texts.size = OWN_NAMES_SIZE;
    this.irregularCount = 0;
    this.hasFractions = false;
  }
}
