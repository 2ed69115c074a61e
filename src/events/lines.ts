// An event's first line is in the columns of its row. Any others are JSON in the slot `EXTRA_LINES`.
import { BATCH_ROWS, EventBatch, type EventColumns } from './batch.ts';
import { EXTRA_LINES } from './fields.ts';
import { decodeId, IdTexts, NULL_ID } from './ids.ts';
import { REFUND } from './model.ts';
import { multiplyExactly } from './money.ts';

/** The ids are empty for null. The numbers are in ten-thousandths; the price is null where there is none. */
export type Line = [item: string, category: string, price: number | null, quantity: number];

/** The lines of an event after its first. */
export function readExtraLines({ slots, text }: Pick<EventColumns, 'slots' | 'text'>, row: number): Line[] {
  const code = slots[EXTRA_LINES][row];
  return code === NULL_ID ? [] : JSON.parse(decodeId(code, text));
}

/** A purchase's amount, or the negative of a refund's, in ten-thousandths. */
export function getEventRevenue({ amount, behavior }: EventColumns, row: number): number {
  return (behavior[row] === REFUND ? -amount[row] : amount[row]) || 0;
}

/** The same for one line: its price times its quantity, or the event's amount if it is the only line and has no price. */
export function getLineRevenue(lines: EventColumns, row: number): number {
  const { price, slots } = lines;
  if (!Number.isNaN(price[row])) return multiplyExactly(price[row], getLineQuantity(lines, row));
  return slots[EXTRA_LINES][row] === NULL_ID ? getEventRevenue(lines, row) : 0;
}

/** A bought line's quantity, or the negative of a refunded one's, in ten-thousandths. */
export function getLineQuantity({ quantity, behavior }: EventColumns, row: number): number {
  return behavior[row] === REFUND ? -quantity[row] : quantity[row];
}

/** Turns the lines after each event's first into rows of their own. */
export class LineExpander {
  readonly #lines = new EventBatch();
  readonly #texts = new IdTexts();

  constructor() {
    this.#lines.amount.fill(Number.NaN);
  }

  /** The rows have a line's own fields, and the behaviour and day of its event. */
  expand(events: EventBatch, onLines: (lines: EventBatch) => void): void {
    const lines = this.#lines;
    const codes = events.slots[EXTRA_LINES];
    for (let row = 0; row < events.size; row++) {
      if (codes[row] === NULL_ID) continue;
      for (const [item, category, price, quantity] of readExtraLines(events, row)) {
        const index = lines.size++;
        lines.item[index] = this.#texts.encode(item);
        lines.category[index] = this.#texts.encode(category);
        lines.price[index] = price ?? Number.NaN;
        lines.quantity[index] = quantity;
        lines.behavior[index] = events.behavior[row];
        lines.day[index] = events.day[row];
        if (lines.size === BATCH_ROWS) this.#flush(onLines);
      }
    }
    if (lines.size > 0) this.#flush(onLines);
  }

  #flush(onLines: (lines: EventBatch) => void): void {
    this.#lines.text = this.#texts.words;
    onLines(this.#lines);
    this.#lines.size = 0;
    this.#texts.clear();
  }
}
