import { parseDay } from '../../support/days.ts';
import { DAY, DAY_LIMIT, HOUR, type LocalClock } from '../clock.ts';
import type { EventSettings, Reason } from '../model.ts';
import { UNREADABLE } from './time.ts';

const DEFAULT_EARLIEST = parseDay('2000-01-01') * DAY;

/** Decides which times are plausible, and which lie within `from`..`to`. */
export class TimeWindow {
  /** Every time within `safeSeconds` from `safeStart` is valid, so that most rows need no other test. */
  readonly safeStart: number;
  readonly safeSeconds: number;
  readonly #clock: LocalClock;
  readonly #earliest: number;
  readonly #latest: number;
  readonly #firstDay: number;
  readonly #lastDay: number;

  constructor({ startedAt, from, to }: EventSettings, clock: LocalClock) {
    this.#clock = clock;
    this.#latest = startedAt + DAY;
    this.#firstDay = from ? parseDay(from) : 0;
    this.#lastDay = to ? parseDay(to) : DAY_LIMIT;
    const getDayStart = (day: number): number =>
      clock.toInstant(Math.min(Math.max(day * DAY, 2 * DAY), this.#latest + DAY));
    this.#earliest = from ? Math.min(DEFAULT_EARLIEST, getDayStart(this.#firstDay)) : DEFAULT_EARLIEST;
    // A clock change near midnight blurs the window's edge, so its first and last hours are tested row by row.
    this.safeStart = Math.max(this.#earliest, getDayStart(this.#firstDay) + 2 * HOUR);
    this.safeSeconds = Math.max(0, Math.min(this.#latest, getDayStart(this.#lastDay + 1) - 2 * HOUR) - this.safeStart);
  }

  /** Why a time in Unix seconds is not valid, if it is not. */
  findReason(seconds: number): Reason | undefined {
    if (seconds === UNREADABLE) return 'unreadable_time';
    if (seconds < this.#earliest) return 'time_too_early';
    if (seconds > this.#latest) return 'time_in_future';
    const day = this.#clock.getDay(seconds);
    return day < this.#firstDay || day > this.#lastDay ? 'outside_window' : undefined;
  }
}
