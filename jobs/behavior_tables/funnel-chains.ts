import { growArray } from 'millrace';

/**
 * Follows one user's chains through a funnel, for any number of items at once. Times are in microseconds. Of the chains
 * that reach a step, the one that started last is the shortest and the likeliest to stay within the window, so it is
 * the only one kept.
 */
export class FunnelChains {
  /** By step: the duration of the user's shortest chain that reaches it, or infinity. */
  readonly shortest: Float64Array;
  readonly #stepCount: number;
  readonly #window: number;
  /** By item and step: the start of the latest chain, or minus infinity. */
  #starts = new Float64Array(0);
  /** By item: the `#generation` in which its starts were last reset. */
  #generations = new Float64Array(0);
  #generation = 1;

  constructor(stepCount: number, window: number) {
    this.#stepCount = stepCount;
    this.#window = window;
    this.shortest = new Float64Array(stepCount).fill(Number.POSITIVE_INFINITY);
  }

  /** Forgets all chains, for the next user. */
  reset(): void {
    this.#generation++;
    for (let step = 0; step < this.#stepCount; step++) this.shortest[step] = Number.POSITIVE_INFINITY;
  }

  /** Adds an event that is its item's only one at this time. `steps` has a bit for each step that it can take. */
  addEvent(item: number, time: number, steps: number): void {
    const offset = this.#getOffset(item);
    // Descending, so that the event does not extend a chain that it has just extended.
    for (let remaining = steps; remaining !== 0; ) {
      const step = 31 - Math.clz32(remaining);
      remaining ^= 1 << step;
      this.#reach(offset, step, step === 0 ? time : this.#starts[offset + step - 1], time);
    }
  }

  /** Adds all of an item's events at one time. They may take steps in any order, but each at most one. */
  addSimultaneousEvents(item: number, time: number, eventSteps: number[]): void {
    const offset = this.#getOffset(item);
    // The lines of one order all take the same step, as one of them alone does.
    const [first] = eventSteps;
    if ((first & (first - 1)) === 0 && eventSteps.every((steps) => steps === first)) {
      this.addEvent(item, time, first);
      return;
    }
    const starts = [time, ...this.#starts.subarray(offset, offset + this.#stepCount - 1)];
    for (const [firstStep, start] of starts.entries()) {
      const stepsByEvent: number[] = [];
      for (
        let step = firstStep;
        step < this.#stepCount && assignStep(step, eventSteps, stepsByEvent, new Set());
        step++
      )
        this.#reach(offset, step, start, time);
    }
  }

  #reach(offset: number, step: number, start: number, time: number): void {
    if (start === Number.NEGATIVE_INFINITY || time - start > this.#window) return;
    if (start > this.#starts[offset + step]) this.#starts[offset + step] = start;
    if (time - start < this.shortest[step]) this.shortest[step] = time - start;
  }

  #getOffset(item: number): number {
    const offset = item * this.#stepCount;
    if (item >= this.#generations.length) {
      this.#generations = growArray(this.#generations, item + 1);
      this.#starts = growArray(this.#starts, this.#generations.length * this.#stepCount);
    }
    if (this.#generations[item] !== this.#generation) {
      this.#generations[item] = this.#generation;
      for (let step = 0; step < this.#stepCount; step++) this.#starts[offset + step] = Number.NEGATIVE_INFINITY;
    }
    return offset;
  }
}

/** Finds an event for one more step, moving earlier steps to other events where needed (an augmenting path). */
function assignStep(step: number, eventSteps: number[], stepsByEvent: number[], visited: Set<number>): boolean {
  for (const [event, steps] of eventSteps.entries()) {
    if (((steps >> step) & 1) === 0 || visited.has(event)) continue;
    visited.add(event);
    if (stepsByEvent[event] !== undefined && !assignStep(stepsByEvent[event], eventSteps, stepsByEvent, visited))
      continue;
    stepsByEvent[event] = step;
    return true;
  }
  return false;
}
