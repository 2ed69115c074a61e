/** Folds a key's values in any order and grouping. `add` and `merge` may change their first argument, and return it. */
export interface Combiner<Value, State, Result> {
  create(): State;
  add(state: State, value: Value): State;
  merge(state: State, other: State): State;
  extract(state: State): Result;
}

/** The combiner of a function that merges two values into one, such as `Math.max`. */
export function createPairwiseCombiner<V>(merge: (a: V, b: V) => V): Combiner<V, V | undefined, V> {
  const add = (state: V | undefined, value: V | undefined): V | undefined =>
    state === undefined ? value : merge(state, value as V);
  return { create: () => undefined, add, merge: add, extract: (state) => state as V };
}

/** Adds numbers. */
export const sum: Combiner<number, number, number> = {
  create: () => 0,
  add: (total, value) => total + checkNumber(value),
  merge: (total, other) => total + other,
  extract: (total) => total,
};

/** Averages numbers. */
export const mean: Combiner<number, [total: number, count: number], number> = {
  create: () => [0, 0],
  add: ([total, count], value) => [total + checkNumber(value), count + 1],
  merge: (a, b) => [a[0] + b[0], a[1] + b[1]],
  extract: ([total, count]) => total / count,
};

/** Text would be concatenated rather than added, and jobs are built without a type check. */
function checkNumber(value: number): number {
  if (typeof value !== 'number') throw new TypeError(`Expected a number to add, and got ${typeof value}.`);
  if (Number.isNaN(value)) throw new TypeError('Expected a number to add, and got NaN. Is a field missing?');
  return value;
}
