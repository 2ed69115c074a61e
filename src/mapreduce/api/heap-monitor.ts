import { getHeapSpaceStatistics, getHeapStatistics } from 'node:v8';

const MAX_CALLS_PER_SAMPLE = 4096;
const SLOW_GROWTH = 1 / 16;

/**
 * Detects when this thread's long-lived data has grown by `limit` bytes. Measuring the heap covers state of any shape.
 */
export class HeapMonitor {
  readonly #limit: number;
  #floor = Number.POSITIVE_INFINITY;
  #latest = 0;
  #callsPerSample = 1;
  #callsLeft = 1;

  constructor(limit: number) {
    this.#limit = limit;
  }

  /** Call it after each addition. It samples rarely while the heap grows slowly, and resets after returning true. */
  isOverLimit(): boolean {
    return --this.#callsLeft === 0 && this.#sample();
  }

  #sample(): boolean {
    const old = getHeapSpaceStatistics().filter((space) => !space.space_name.startsWith('new_'));
    const used = old.reduce((total, space) => total + space.space_used_size, getHeapStatistics().external_memory);
    const isSlow = used - this.#latest < this.#limit * SLOW_GROWTH;
    this.#callsPerSample = isSlow
      ? Math.min(2 * this.#callsPerSample, MAX_CALLS_PER_SAMPLE)
      : Math.ceil(this.#callsPerSample / 4);
    this.#callsLeft = this.#callsPerSample;
    this.#latest = used;
    // Garbage counts as used until it is collected, so growth is taken from the lowest point.
    this.#floor = Math.min(this.#floor, used);
    const isOver = used - this.#floor > this.#limit;
    if (isOver) this.#floor = used;
    return isOver;
  }
}
