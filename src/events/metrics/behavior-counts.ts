import { BATCH_ROWS, type EventBatch } from '../batch.ts';
import { IdDictionary } from '../dictionary.ts';
import { ALL_BEHAVIORS, BEHAVIORS } from '../model.ts';
import { growArray } from '../typed-arrays.ts';
import type { Entry } from './metric.ts';

/** Counts localized events of each behaviour, in any order. */
export interface BehaviorCounter {
  addEvents(events: EventBatch): void;
  listEntries(): Iterable<Entry>;
  getBytes(): number;
}

/** Counts by local day or by local hour of the day. An entry's sums are those of `ALL_BEHAVIORS`. */
export function countByTime(column: 'day' | 'hour'): BehaviorCounter {
  const counts = new BehaviorCounts(3);
  return {
    addEvents: (events) => counts.add(events[column], events),
    *listEntries() {
      for (let key = counts.findKey(0); key >= 0; key = counts.findKey(key + 1))
        yield [[key], counts.get(key, ALL_BEHAVIORS.length)];
    },
    getBytes: () => counts.bytes,
  };
}

/** Counts by an id, which is empty for null. An entry's sums are those of `BEHAVIORS`, or else of `ALL_BEHAVIORS`. */
export function countById(column: 'user' | 'item' | 'category', { allBehaviors = false } = {}): BehaviorCounter {
  const counts = new BehaviorCounts(allBehaviors ? 3 : 2);
  const { length } = allBehaviors ? ALL_BEHAVIORS : BEHAVIORS;
  const ids = new IdDictionary();
  const indexes = new Int32Array(BATCH_ROWS);
  return {
    addEvents(events) {
      ids.indexAll(events[column], events.text, events.size, indexes);
      counts.add(indexes, events);
    },
    *listEntries() {
      for (let index = 0; index < ids.size; index++) yield [[ids.getText(index)], counts.get(index, length)];
    },
    getBytes: () => counts.bytes + ids.bytes,
  };
}

/** Events by a small integer key and behaviour. It counts the behaviours that fit `behaviorBits`. */
class BehaviorCounts {
  readonly #behaviorBits: number;
  /** Integers are the faster to add to, and serve until a count could outgrow them. */
  #counts: Int32Array | Float64Array = new Int32Array(256);
  #rowCount = 0;

  constructor(behaviorBits: number) {
    this.#behaviorBits = behaviorBits;
  }

  get bytes(): number {
    return this.#counts.byteLength;
  }

  add(keys: Int32Array, events: EventBatch): void {
    this.#rowCount += events.size;
    if (this.#rowCount >= 2 ** 31 && this.#counts instanceof Int32Array) this.#counts = Float64Array.from(this.#counts);
    for (let row = this.#addFrom(0, keys, events); row < events.size; row = this.#addFrom(row, keys, events))
      this.#counts = growArray(this.#counts, (keys[row] + 1) << this.#behaviorBits);
  }

  /** The first key with any count, starting at `from`, or -1. */
  findKey(from: number): number {
    const index = this.#counts.subarray(from << this.#behaviorBits).findIndex(Boolean);
    return index < 0 ? -1 : from + (index >> this.#behaviorBits);
  }

  get(key: number, behaviorCount: number): number[] {
    const counts: number[] = [];
    for (let behavior = 0; behavior < behaviorCount; behavior++)
      counts.push(this.#counts[(key << this.#behaviorBits) + behavior] ?? 0);
    return counts;
  }

  /** Stops at the first key that is past the array. */
  #addFrom(from: number, keys: Int32Array, { behavior, size, isCompact }: EventBatch): number {
    const counts = this.#counts;
    const bits = this.#behaviorBits;
    let row = from;
    // Four addresses are found before the first store, behind which their loads might wait.
    for (; isCompact && row + 4 <= size; row += 4) {
      const a = (keys[row] << bits) | behavior[row];
      const b = (keys[row + 1] << bits) | behavior[row + 1];
      const c = (keys[row + 2] << bits) | behavior[row + 2];
      const d = (keys[row + 3] << bits) | behavior[row + 3];
      if (Math.max(a, b, c, d) >= counts.length) break;
      counts[a]++;
      counts[b]++;
      counts[c]++;
      counts[d]++;
    }
    for (; row < size; row++) {
      if (behavior[row] >> bits !== 0) continue;
      const index = (keys[row] << bits) | behavior[row];
      if (index >= counts.length) return row;
      counts[index]++;
    }
    return size;
  }
}
