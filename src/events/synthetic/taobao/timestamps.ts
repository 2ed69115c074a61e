import { getQuantile, randomFraction, randomInt32 } from '../random.ts';
import type { Population } from './population.ts';
import {
  DAY_SECONDS,
  DUPLICATE_SHARE,
  EVENTS_PER_VISIT,
  FIRST_SECOND,
  SECOND_OF_DAY,
  SECONDS_WITHIN_VISIT,
} from './shape.ts';

/** A record is three integers: the user, the Unix time, and the random key of the event's other fields. */
export const RECORD_LENGTH = 3;

/** Part of a day, in seconds since its midnight. `to` is exclusive. */
export interface TimeRange {
  day: number;
  from: number;
  to: number;
}

/** A growable list of event records. */
export class EventTimestamps {
  #numbers = new Int32Array(RECORD_LENGTH << 16);
  #length = 0;

  get count(): number {
    return this.#length / RECORD_LENGTH;
  }

  /** Adds the records of `user` within `range`, in time order and grouped into visits. */
  addUser(population: Population, user: number, range: TimeRange): void {
    const rows = population.getRowCount(user, range.day);
    if (rows === 0) return;
    const dayKey = population.getRandomKey(user, range.day);
    const midnight = FIRST_SECOND + range.day * DAY_SECONDS;
    const visits = Math.max(1, Math.floor(rows / EVENTS_PER_VISIT + randomFraction(dayKey, -3)));
    for (let visit = 0, next = getVisitStart(dayKey, 0, visits); visit < visits && next < range.to; visit++) {
      let second = next;
      next = visit + 1 < visits ? getVisitStart(dayKey, visit + 1, visits) : DAY_SECONDS - 1;
      if (next < range.from) continue;
      const first = Math.floor((rows * visit) / visits);
      const end = Math.floor((rows * (visit + 1)) / visits);
      // Limits the gaps, so that a visit ends before the next one starts.
      const maxGap = ((next - second) / (end - first)) | 0;
      for (let row = first, key = 0; row < end; row++) {
        const rowKey = randomInt32(dayKey, visits + row);
        if (row === first) key = rowKey;
        else if (randomFraction(rowKey, 0) >= DUPLICATE_SHARE) {
          key = rowKey;
          second += Math.min(maxGap, getQuantile(SECONDS_WITHIN_VISIT, randomFraction(key, 1)) | 0);
        }
        if (second >= range.from && second < range.to) this.#addRecord(user, midnight + second, key);
      }
    }
  }

  /** Empties the list and returns its records, which are valid until the next `addUser`. */
  takeRecords(): Int32Array {
    const records = this.#numbers.subarray(0, this.#length);
    this.#length = 0;
    return records;
  }

  #addRecord(user: number, time: number, key: number): void {
    if (this.#length === this.#numbers.length) {
      this.#numbers = new Int32Array(this.#numbers.buffer.transfer(2 * this.#numbers.byteLength));
    }
    this.#numbers[this.#length++] = user;
    this.#numbers[this.#length++] = time;
    this.#numbers[this.#length++] = key;
  }
}

function getVisitStart(dayKey: number, visit: number, visits: number): number {
  return getQuantile(SECOND_OF_DAY, (visit + randomFraction(dayKey, visit)) / visits) | 0;
}
