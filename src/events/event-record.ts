import { formatDay } from '../support/days.ts';
import { type EventBatch, isTransaction, MICROSECONDS } from './batch.ts';
import { EVENT_ID, EXTRA_LINES, FIRST_DIMENSION, ORDER } from './fields.ts';
import { decodeId, NULL_ID } from './ids.ts';
import { type Line, readExtraLines } from './lines.ts';
import { ALL_BEHAVIORS, type AnyBehavior } from './model.ts';
import { MONEY_SCALE } from './money.ts';
import type { EventSchema } from './schema.ts';

/** One item of an event. The ids are empty for null, and only purchases and refunds have the numbers. */
export interface EventLine {
  item: string;
  category: string;
  price?: number;
  quantity?: number;
}

/** An event that counts in the tables. The optional properties are there only if the source maps their fields. */
export interface CleanEvent {
  user: string;
  /** Of the first line. Either may be empty. */
  item: string;
  category: string;
  behavior: AnyBehavior;
  /** Unix seconds. */
  ts: number;
  /** As YYYY-MM-DD, in the run's time zone. */
  day: string;
  /** The event name in lower case. */
  name: string;
  /** Within the second `ts`. */
  microsecond: number;
  eventId?: string;
  order?: string;
  /** Of a purchase or refund. A refund's are not negative. */
  amount?: number;
  price?: number;
  quantity?: number;
  /** All lines, where an event can have several. */
  lines?: EventLine[];
  /** By name. A missing value is empty. */
  dimensions?: Record<string, string>;
}

/** Makes an object of a row of a localized batch. */
export class EventRecordFactory {
  readonly #schema: Pick<EventSchema, 'slots' | 'hasMoney'>;
  readonly #dimensions: readonly string[];
  readonly #days: string[] = [];
  readonly #hasOptionalFields: boolean;
  #lastDay = -1;
  #lastDayText = '';

  constructor(schema: Pick<EventSchema, 'slots' | 'hasMoney'>, dimensions: readonly string[]) {
    this.#schema = schema;
    this.#dimensions = dimensions;
    this.#hasOptionalFields = schema.hasMoney || schema.slots.length > 3;
  }

  create(events: EventBatch, row: number, user: string, eventNames: readonly string[]): CleanEvent {
    const { text } = events;
    if (events.day[row] !== this.#lastDay) {
      this.#lastDay = events.day[row];
      this.#lastDayText = this.#days[this.#lastDay] ??= formatDay(this.#lastDay);
    }
    const event: CleanEvent = {
      user,
      item: decodeId(events.item[row], text),
      category: decodeId(events.category[row], text),
      behavior: ALL_BEHAVIORS[events.behavior[row]],
      ts: events.ts[row],
      day: this.#lastDayText,
      name: eventNames[events.name[row]],
      microsecond: events.fraction[row] & MICROSECONDS,
    };
    if (this.#hasOptionalFields) this.#addOptionalFields(event, events, row);
    return event;
  }

  #addOptionalFields(event: CleanEvent, events: EventBatch, row: number): void {
    const { slots, text } = events;
    const schema = this.#schema;
    const hasMoney = schema.hasMoney && isTransaction(events.behavior[row]);
    const toUnits = (value: number | null) =>
      hasMoney && !Number.isNaN(value ?? Number.NaN) ? Number(value) / MONEY_SCALE : undefined;
    if (schema.slots.includes(EVENT_ID)) event.eventId = decodeId(slots[EVENT_ID][row], text);
    if (schema.slots.includes(ORDER)) event.order = decodeId(slots[ORDER][row], text);
    if (schema.hasMoney) {
      event.amount = toUnits(events.amount[row]);
      event.price = toUnits(events.price[row]);
      event.quantity = toUnits(events.quantity[row]);
    }
    if (schema.slots.includes(EXTRA_LINES)) {
      const firstLine: Line = [event.item, event.category, events.price[row], events.quantity[row]];
      const lines = slots[EXTRA_LINES][row] === NULL_ID ? [firstLine] : [firstLine, ...readExtraLines(events, row)];
      event.lines = lines.map(([item, category, price, quantity]) => {
        return { item, category, price: toUnits(price), quantity: toUnits(quantity) };
      });
    }
    if (this.#dimensions.length > 0) {
      const values = this.#dimensions.map((name, index) => [name, decodeId(slots[FIRST_DIMENSION + index][row], text)]);
      event.dimensions = Object.fromEntries(values);
    }
  }
}
