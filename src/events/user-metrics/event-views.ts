// An event is a reused object whose properties read one row of typed columns, so a metric pays only for what it reads.
// The accessors are own and enumerable, which makes spreading, `JSON.stringify` and equality work as on plain objects.
import { inspect } from 'node:util';
import { formatDay } from '../../support/days.ts';
import { isTransaction, MICROSECONDS } from '../batch.ts';
import { DAY_LIMIT } from '../clock.ts';
import { CATEGORY, EVENT_ID, getDimensionSlot, ITEM, NAME, ORDER } from '../fields.ts';
import { decodeId } from '../ids.ts';
import { type Line, readExtraLines } from '../lines.ts';
import type { FoldContext } from '../metrics/metric.ts';
import { ALL_BEHAVIORS, hasMoney } from '../model.ts';
import { MONEY_SCALE } from '../money.ts';
import type { MetricEvent } from './definition.ts';
import type { ViewedColumns } from './event-buffer.ts';

/** Provides the event objects of one user at a time. */
export class EventViews {
  columns!: ViewedColumns;
  readonly eventNames: readonly string[];
  readonly hasEventIds: boolean;
  readonly hasOrders: boolean;
  readonly dimensionNames: readonly string[];
  /** By day number. */
  readonly days = new Array<string>(DAY_LIMIT);
  readonly #hasMoney: boolean;
  readonly #getUserId: FoldContext['getUserId'];
  /** By row. */
  readonly #views: MetricEvent[] = [];
  #user = 0;
  #userId?: string;

  constructor({ settings, eventNames, getUserId }: FoldContext) {
    this.eventNames = eventNames;
    this.hasEventIds = settings.fields.includes('eventId');
    this.hasOrders = settings.fields.includes('order');
    this.dimensionNames = settings.dimensions;
    this.#hasMoney = hasMoney(settings);
    this.#getUserId = getUserId;
  }

  /** The rows from `start` up to `end`, exclusive, which are all the events of `user`. */
  select(user: number, columns: ViewedColumns, start: number, end: number): MetricEvent[] {
    this.#user = user;
    this.#userId = undefined;
    this.columns = columns;
    while (this.#views.length < end) this.#views.push(new EventView(this, this.#views.length));
    return this.#views.slice(start, end);
  }

  getUserId(): string {
    this.#userId ??= String(this.#getUserId(this.#user));
    return this.#userId;
  }

  readId(slot: number, row: number): string {
    return decodeId(this.columns.slots[slot][row], this.columns.text);
  }

  /** Converts ten-thousandths of the event at `row`. Only purchases and refunds have numbers. */
  toUnits(value: number | null, row: number): number | undefined {
    if (!this.#hasMoney || !isTransaction(this.columns.behavior[row])) return undefined;
    return value === null || Number.isNaN(value) ? undefined : value / MONEY_SCALE;
  }
}

class EventView implements MetricEvent {
  readonly #source: EventViews;
  readonly #row: number;

  constructor(source: EventViews, row: number) {
    this.#source = source;
    this.#row = row;
    for (const [name, accessor] of ACCESSORS) Object.defineProperty(this, name, accessor);
    // A property that a metric added would reappear on another user's event.
    Object.preventExtensions(this);
  }

  get user() {
    return this.#source.getUserId();
  }
  get item() {
    return this.#source.readId(ITEM, this.#row);
  }
  get category() {
    return this.#source.readId(CATEGORY, this.#row);
  }
  get behavior() {
    return ALL_BEHAVIORS[this.#source.columns.behavior[this.#row]];
  }
  get ts() {
    return this.#source.columns.ts[this.#row];
  }
  get day() {
    const { columns, days } = this.#source;
    days[columns.day[this.#row]] ??= formatDay(columns.day[this.#row]);
    return days[columns.day[this.#row]];
  }
  get name() {
    return this.#source.eventNames[this.#source.columns.slots[NAME][this.#row]];
  }
  get microsecond() {
    return this.#source.columns.fraction[this.#row] & MICROSECONDS;
  }
  get eventId() {
    return this.#source.hasEventIds ? this.#source.readId(EVENT_ID, this.#row) : undefined;
  }
  get order() {
    return this.#source.hasOrders ? this.#source.readId(ORDER, this.#row) : undefined;
  }
  get amount() {
    return this.#source.toUnits(this.#source.columns.amount[this.#row], this.#row);
  }
  get price() {
    return this.#source.toUnits(this.#source.columns.price[this.#row], this.#row);
  }
  get quantity() {
    return this.#source.toUnits(this.#source.columns.quantity[this.#row], this.#row);
  }
  get lines() {
    const [source, row] = [this.#source, this.#row];
    const firstLine: Line = [this.item, this.category, source.columns.price[row], source.columns.quantity[row]];
    return [firstLine, ...readExtraLines(source.columns, row)].map(([item, category, price, quantity]) => {
      return { item, category, price: source.toUnits(price, row), quantity: source.toUnits(quantity, row) };
    });
  }
  get dimensions() {
    const dimensions: Record<string, string> = {};
    const names = this.#source.dimensionNames;
    for (let index = 0; index < names.length; index++)
      dimensions[names[index]] = this.#source.readId(getDimensionSlot(index), this.#row);
    return dimensions;
  }

  [inspect.custom](): object {
    return { ...this };
  }
}

const ACCESSORS = Object.entries(Object.getOwnPropertyDescriptors(EventView.prototype))
  .filter(([, { get }]) => get)
  .map(([name, { get }]) => [name, { get, enumerable: true }] as const);
