import { isTransaction, WITHOUT_SECONDS } from '../batch.ts';
import { EVENT_ID, FILE, ORDER } from '../fields.ts';
import { NULL_ID } from '../ids.ts';
import { BUY, type Reason } from '../model.ts';
import type { EventSchema } from '../schema.ts';
import { compareTimes } from './compare.ts';
import { Fingerprint, FingerprintSet } from './fingerprints.ts';
import type { EventTable } from './table.ts';

/** `conflictingFile` is the index of the kept copy's file, where the two differ in name, category or amount. */
export type DuplicateHandler = (row: number, reason: Reason, conflictingFile?: number) => void;

/** Keeps the three kinds of fingerprint apart. */
const [BY_EVENT_ID, BY_FIELDS, BY_ORDER] = [0, 1, 2];

/** Removes the duplicates among wide rows. A user's rows may come in any number of slices, each with whole instants. */
export class WideDuplicateFilter {
  readonly #hasEventIds: boolean;
  readonly #hasOrders: boolean;
  readonly #hasMoney: boolean;
  readonly #seen = new FingerprintSet();
  readonly #fingerprint = new Fingerprint();
  #user = -1;

  constructor({ slots, hasMoney }: EventSchema) {
    this.#hasEventIds = slots.includes(EVENT_ID);
    this.#hasOrders = slots.includes(ORDER);
    this.#hasMoney = hasMoney;
  }

  /** Users are numbered anew in each partition. */
  startPartition(): void {
    this.#seen.clear();
  }

  /** Shortens an order in which the copy to keep comes first. */
  filter(table: EventTable, order: Int32Array, onDropped: DuplicateHandler): Int32Array {
    const { user, ts } = table;
    let size = 0;
    let previous = -1;
    for (let index = 0; index < order.length; index++) {
      const row = order[index];
      const next = index + 1 < order.length ? order[index + 1] : -1;
      if (user[row] !== this.#user) this.#seen.trim();
      this.#user = user[row];
      const sharesTime =
        (previous >= 0 && ts[previous] === ts[row] && compareTimes(table, previous, row) === 0) ||
        (next >= 0 && ts[next] === ts[row] && compareTimes(table, next, row) === 0);
      previous = row;
      if (this.#isNewEvent(table, row, sharesTime, onDropped) && this.#isNewOrderLine(table, row, onDropped))
        order[size++] = row;
    }
    return order.subarray(0, size);
  }

  #isNewEvent(table: EventTable, row: number, sharesTime: boolean, onDropped: DuplicateHandler): boolean {
    const { slots, text, name, fraction } = table;
    const seen = this.#seen;
    if (this.#hasEventIds && slots[EVENT_ID][row] !== NULL_ID) {
      const content = this.#fingerprint.start(name[row]).addId(table.category[row], text);
      const contentHash = content.addNumber(this.#getAmount(table, row)).low;
      if (
        seen.add(
          this.#startFingerprint(BY_EVENT_ID, table, row).addId(slots[EVENT_ID][row], text),
          contentHash,
          slots[FILE][row],
        )
      )
        return true;
      onDropped(row, 'same_event_id', seen.foundFirst === contentHash ? undefined : seen.foundSecond);
      return false;
    }
    if (!sharesTime || (fraction[row] & WITHOUT_SECONDS) !== 0) return true;
    const fields = this.#startFingerprint(BY_FIELDS, table, row)
      .addInteger(name[row])
      .addInteger(table.ts[row] | 0);
    fields.addInteger(fraction[row]).addId(this.#hasOrders ? slots[ORDER][row] : NULL_ID, text);
    if (seen.add(fields.addNumber(this.#getAmount(table, row)))) return true;
    onDropped(row, 'same_event');
    return false;
  }

  #isNewOrderLine(table: EventTable, row: number, onDropped: DuplicateHandler): boolean {
    if (!this.#hasOrders || table.behavior[row] !== BUY || table.slots[ORDER][row] === NULL_ID) return true;
    const line = this.#startFingerprint(BY_ORDER, table, row).addId(table.slots[ORDER][row], table.text);
    if (this.#seen.add(line.addNumber(this.#getAmount(table, row)))) return true;
    onDropped(row, 'same_order_line');
    return false;
  }

  #startFingerprint(kind: number, { user, item, text }: EventTable, row: number): Fingerprint {
    return this.#fingerprint.start(kind).addInteger(user[row]).addId(item[row], text);
  }

  /** A purchase and the negative one that cancels it share their name, so the sign tells them apart. */
  #getAmount({ behavior, amount }: EventTable, row: number): number {
    if (!this.#hasMoney || !isTransaction(behavior[row])) return Number.NaN;
    return behavior[row] === BUY ? amount[row] : -amount[row];
  }
}
