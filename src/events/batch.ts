import { CATEGORY, ITEM, NAME, SLOT_COUNT, USER } from './fields.ts';
import { NULL_ID } from './ids.ts';
import { BUY, REFUND } from './model.ts';
import type { EventSchema } from './schema.ts';

/** Small enough to stay in the processor's cache from parsing to counting. */
export const BATCH_ROWS = 2048;

/** The bits of `fraction` that hold the microseconds. */
export const MICROSECONDS = (1 << 20) - 1;
/** The bit of `fraction` that is set where the time was written without seconds. */
export const WITHOUT_SECONDS = 1 << 20;

/** Events as typed columns. Only the slots of the schema hold values. */
export interface EventColumns {
  /** The id codes (see ids.ts) of each slot (see fields.ts). */
  slots: Int32Array[];
  user: Int32Array;
  /** Of the first line. */
  item: Int32Array;
  category: Int32Array;
  name: Int32Array;
  /** An index in `ALL_BEHAVIORS`. */
  behavior: Uint8Array;
  /** Unix seconds. */
  ts: Uint32Array;
  /** See `MICROSECONDS` and `WITHOUT_SECONDS`. */
  fraction: Int32Array;
  /** In ten-thousandths, or NaN for null. They are defined for purchases and refunds where the schema has money. */
  amount: Float64Array;
  price: Float64Array;
  quantity: Float64Array;
  /** The words that the codes of text ids point into. */
  text: Int32Array;
}

/** A few thousand events. Jobs loop over rows `0..size`. A batch is reused, so it is valid only during the call. */
export class EventBatch implements EventColumns {
  size = 0;
  /** All slots end to end, so that one loop can fill any of them. */
  readonly cells = new Int32Array(SLOT_COUNT * BATCH_ROWS).fill(NULL_ID);
  readonly slots = Array.from({ length: SLOT_COUNT }, (_, slot) =>
    this.cells.subarray(slot * BATCH_ROWS, (slot + 1) * BATCH_ROWS),
  );
  readonly user = this.slots[USER];
  readonly item = this.slots[ITEM];
  readonly category = this.slots[CATEGORY];
  readonly name = this.slots[NAME];
  readonly behavior = new Uint8Array(BATCH_ROWS);
  readonly ts = new Uint32Array(BATCH_ROWS);
  readonly fraction = new Int32Array(BATCH_ROWS);
  readonly amount = new Float64Array(BATCH_ROWS);
  readonly price = new Float64Array(BATCH_ROWS);
  readonly quantity = new Float64Array(BATCH_ROWS);
  /** Local days since 1970 and hours of the day, once a clock has localized the batch. */
  readonly day = new Int32Array(BATCH_ROWS);
  readonly hour = new Int32Array(BATCH_ROWS);
  text: Int32Array = new Int32Array(1);
  /** Whether every row fits a compact page. */
  isCompact = false;
}

/** The columns that hold values under a schema, in the same order for any `events`. */
export function listColumns(events: EventColumns, schema: EventSchema) {
  const { user, behavior, ts, fraction, amount, price, quantity, slots } = events;
  const money = schema.hasMoney ? [amount, price, quantity] : [];
  return [user, behavior, ts, fraction, ...schema.slots.map((slot) => slots[slot]), ...money];
}

/** Whether events of a behaviour have money. */
export function isTransaction(behavior: number): boolean {
  return behavior === BUY || behavior === REFUND;
}

/** A row's time in Unix microseconds. */
export function getMicroseconds({ ts, fraction }: EventColumns, row: number): number {
  return ts[row] * 1e6 + (fraction[row] & MICROSECONDS);
}
