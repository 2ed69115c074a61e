import { BATCH_ROWS, type EventBatch } from '../batch.ts';
import { CATEGORY, EVENT_ID, EXTRA_LINES, getDimensionSlot, ITEM, NAME, ORDER } from '../fields.ts';
import { IdTexts } from '../ids.ts';
import { growArray } from '../typed-arrays.ts';

const NUMERIC_COLUMNS = ['behavior', 'ts', 'fraction', 'day', 'amount', 'price', 'quantity'] as const;

/** The columns of a batch that an event view reads. */
export type ViewedColumns = Pick<EventBatch, (typeof NUMERIC_COLUMNS)[number] | 'slots' | 'text'>;

/** A copy of the events of a user who may continue in the next batch. It grows to hold them all. */
export class EventBuffer {
  size = 0;
  readonly columns: ViewedColumns;
  readonly #slots: number[];
  readonly #texts = new IdTexts();

  constructor(dimensionCount: number) {
    const dimensionSlots = Array.from({ length: dimensionCount }, (_, index) => getDimensionSlot(index));
    this.#slots = [ITEM, CATEGORY, NAME, EVENT_ID, ORDER, EXTRA_LINES, ...dimensionSlots];
    this.columns = {
      behavior: new Uint8Array(BATCH_ROWS),
      ts: new Uint32Array(BATCH_ROWS),
      fraction: new Int32Array(BATCH_ROWS),
      day: new Int32Array(BATCH_ROWS),
      amount: new Float64Array(BATCH_ROWS),
      price: new Float64Array(BATCH_ROWS),
      quantity: new Float64Array(BATCH_ROWS),
      slots: [],
      text: this.#texts.words,
    };
    for (const slot of this.#slots) this.columns.slots[slot] = new Int32Array(BATCH_ROWS);
  }

  /** Appends the rows from `start` up to `end`, exclusive. */
  append(events: EventBatch, start: number, end: number): void {
    const { columns, size } = this;
    this.size += end - start;
    if (this.size > columns.ts.length) this.#grow();
    for (const name of NUMERIC_COLUMNS) columns[name].set(events[name].subarray(start, end), size);
    for (const slot of this.#slots) {
      const source = events.slots[slot];
      const target = columns.slots[slot];
      for (let row = start; row < end; row++) target[size + row - start] = this.#texts.copy(source[row], events.text);
    }
    columns.text = this.#texts.words;
  }

  clear(): void {
    this.size = 0;
    this.#texts.clear();
  }

  #grow(): void {
    const { columns, size } = this;
    for (const name of NUMERIC_COLUMNS) Object.assign(columns, { [name]: growArray(columns[name], size) });
    for (const slot of this.#slots) columns.slots[slot] = growArray(columns.slots[slot], size);
  }
}
