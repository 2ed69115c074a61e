import { InputError } from '../../support/errors.ts';
import { type EventBatch, isTransaction } from '../batch.ts';
import { ORDER } from '../fields.ts';
import { decodeId, NULL_ID } from '../ids.ts';
import { getEventRevenue } from '../lines.ts';
import { BUY, CART, FAV, PV } from '../model.ts';
import { MONEY_LIMIT, MONEY_SCALE } from '../money.ts';

/** The behaviours that take each step of viewing, showing interest and buying, as bits. */
const STEP_BEHAVIORS = new Uint8Array([1 << PV, (1 << CART) | (1 << FAV), 1 << BUY, 0]);

/** What most tables need to know of one user. Days are local, and count from 1970-01-01. */
export interface UserSummary {
  /** The user's number in the batches. */
  user: number;
  /** Events by behaviour. */
  counts: number[];
  /** Unix seconds. */
  firstTs: number;
  lastTs: number;
  /** The days with any event, and those with a purchase, ascending. */
  activeDays: number[];
  buyDays: number[];
  /** The day of each order. */
  orderDays: number[];
  /** Purchases less refunds in ten-thousandths, in all and by day. */
  revenue: number;
  dailyRevenue: [day: number, revenue: number][];
  /** How many of the steps viewed, interested and bought they took, in that order. */
  funnelSteps: number;
}

/** Sums up ordered, localized events into one summary for each user. A user may span any number of batches. */
export class UserAggregator {
  readonly #hasMoney: boolean;
  readonly #onUser: (user: UserSummary) => void;
  readonly #orderIds = new Set<string>();
  #current?: UserSummary;

  constructor(hasMoney: boolean, onUser: (user: UserSummary) => void) {
    this.#hasMoney = hasMoney;
    this.#onUser = onUser;
  }

  addEvents(events: EventBatch): void {
    const { user, ts, size } = events;
    for (let row = 0; row < size; ) {
      if (this.#current?.user !== user[row]) this.endUser();
      this.#current ??= {
        user: user[row],
        counts: [0, 0, 0, 0, 0, 0],
        firstTs: ts[row],
        lastTs: 0,
        activeDays: [],
        buyDays: [],
        orderDays: [],
        revenue: 0,
        dailyRevenue: [],
        funnelSteps: 0,
      };
      row = this.#addRows(this.#current, events, row);
    }
  }

  /** Passes on the current user, whose events are all in. */
  endUser(): void {
    if (this.#current) this.#onUser(this.#current);
    this.#current = undefined;
    if (this.#orderIds.size > 0) this.#orderIds.clear();
  }

  /** Adds the user's rows, and returns the next user's first. */
  #addRows(summary: UserSummary, events: EventBatch, from: number): number {
    const { user, behavior, ts, day: days, size } = events;
    const { user: current, counts, activeDays } = summary;
    let steps = summary.funnelSteps;
    let laterViews = 0;
    let row = from;
    for (let day = -1; row < size && user[row] === current; row++) {
      if (days[row] !== day) addDay(activeDays, days[row]);
      day = days[row];
      // Most events are views, and only the first takes a step.
      if (behavior[row] === PV && steps > 0) {
        laterViews++;
        continue;
      }
      counts[behavior[row]]++;
      if (isTransaction(behavior[row])) this.#addTransaction(summary, events, row);
      // Within one instant events come as pv, cart, fav, buy, which makes a step "at or after" the one before.
      steps += (STEP_BEHAVIORS[steps] >> behavior[row]) & 1;
    }
    counts[PV] += laterViews;
    summary.funnelSteps = steps;
    summary.lastTs = ts[row - 1];
    return row;
  }

  #addTransaction(summary: UserSummary, events: EventBatch, row: number): void {
    const day = events.day[row];
    if (events.behavior[row] === BUY) {
      const order = events.slots[ORDER][row];
      const orderIds = this.#orderIds;
      addDay(summary.buyDays, day);
      if (order === NULL_ID || orderIds.size < orderIds.add(decodeId(order, events.text)).size)
        summary.orderDays.push(day);
    }
    if (!this.#hasMoney) return;
    const revenue = getEventRevenue(events, row);
    if (summary.dailyRevenue.at(-1)?.[0] !== day) summary.dailyRevenue.push([day, 0]);
    const today = summary.dailyRevenue[summary.dailyRevenue.length - 1];
    today[1] += revenue;
    summary.revenue += revenue;
    if (Math.max(Math.abs(today[1]), Math.abs(summary.revenue)) >= MONEY_LIMIT)
      throw new InputError(
        `One user's revenue is over the limit of ${MONEY_LIMIT / MONEY_SCALE}. Scale it with "rates".`,
      );
  }
}

/** Days almost always ascend with time, but a clock that goes back just after midnight revisits the day before. */
function addDay(days: number[], day: number): void {
  const last = days.length > 0 ? days[days.length - 1] : -1;
  if (day > last) days.push(day);
  else if (day < last && !days.includes(day)) days.splice(-1, 0, day);
}
