import { DAY_LIMIT } from '../clock.ts';
import type { Entry } from './metric.ts';

/** Leaves space for a metric that looks some weeks ahead of an event. */
const DAY_CAPACITY = DAY_LIMIT + 64;

/** Sums by day. It is faster than a `SumTable`, since it needs no search. */
export class DailySums {
  /** `width` sums for each day. The memory of days without sums is never touched. */
  readonly sums: Float64Array;
  readonly #width: number;
  #firstDay = DAY_CAPACITY;
  #lastDay = 0;

  constructor(width: number) {
    this.#width = width;
    this.sums = new Float64Array(width * DAY_CAPACITY);
  }

  /** Where a day's sums start. */
  getOffset(day: number): number {
    if (day < this.#firstDay) this.#firstDay = day;
    if (day > this.#lastDay) this.#lastDay = day;
    return day * this.#width;
  }

  /** The days that have any sum but 0. Each key is the day's number. */
  *listEntries(): Generator<Entry> {
    for (let day = this.#firstDay; day <= this.#lastDay; day++) {
      const sums = Array.from(this.sums.subarray(day * this.#width, (day + 1) * this.#width));
      if (sums.some((sum) => sum !== 0)) yield [[day], sums];
    }
  }
}
