import type { Counters } from '../runner.ts';

/** Counts by group and name, which may be any text. */
export class CounterSet {
  readonly #groups = new Map<string, Map<string, number>>();

  add(group: string, name: string, amount = 1): void {
    if (!Number.isSafeInteger(amount)) throw new TypeError(`The counter ${name} takes integers, not ${amount}.`);
    let counts = this.#groups.get(group);
    if (!counts) {
      counts = new Map();
      this.#groups.set(group, counts);
    }
    counts.set(name, (counts.get(name) ?? 0) + amount);
  }

  addAll(counters: Counters): void {
    for (const [group, counts] of Object.entries(counters)) {
      for (const [name, amount] of Object.entries(counts)) this.add(group, name, amount);
    }
  }

  /** The counts under the names that Hadoop's protocol can carry, so that every runner reports the same. */
  getTotals(): Counters {
    const safe = new CounterSet();
    for (const [group, counts] of this.#groups) {
      for (const [name, amount] of counts) safe.add(sanitizeName(group), sanitizeName(name), amount);
    }
    return Object.fromEntries([...safe.#groups].map(([group, counts]) => [group, Object.fromEntries(counts)]));
  }
}

function sanitizeName(name: string): string {
  return String(name).replaceAll(/[,\p{Cc}]+ ?/gu, ' ');
}
