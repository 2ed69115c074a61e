import type { Key } from './keys.ts';

const INSERTION_SORT_LENGTH = 8;
const SURROGATE_OR_ABOVE = /[\ud800-\uffff]/;

/** Compares keys in the order of their encodings. */
export function compareKeys(a: Key, b: Key): number {
  if (typeof a === 'number' && typeof b === 'number') {
    if (a < b) return -1;
    return a > b ? 1 : Number(Number.isNaN(a)) - Number(Number.isNaN(b));
  }
  if (typeof a === 'string' && typeof b === 'string') return compareCodePoints(a, b);
  if (!Array.isArray(a) || !Array.isArray(b)) return getTypeRank(a) - getTypeRank(b);
  for (let i = 0; i < a.length && i < b.length; i++) {
    const order = compareKeys(a[i], b[i]);
    if (order !== 0) return order;
  }
  return a.length - b.length;
}

/** Sorts `keys` in place, and moves each of `values` with its key. It is a merge sort, linear on sorted input. */
export function sortByKeys<V>(keys: Key[], values: V[], start = 0, end = keys.length): void {
  if (end - start <= INSERTION_SORT_LENGTH) {
    sortByInsertion(keys, values, start, end);
    return;
  }
  const middle = (start + end) >>> 1;
  sortByKeys(keys, values, start, middle);
  sortByKeys(keys, values, middle, end);
  if (compareKeys(keys[middle - 1], keys[middle]) <= 0) return;
  const leftKeys = keys.slice(start, middle);
  const leftValues = values.slice(start, middle);
  for (let left = 0, right = middle, target = start; left < leftKeys.length; target++) {
    if (right < end && compareKeys(keys[right], leftKeys[left]) < 0) {
      keys[target] = keys[right];
      values[target] = values[right++];
    } else {
      keys[target] = leftKeys[left];
      values[target] = leftValues[left++];
    }
  }
}

function sortByInsertion<V>(keys: Key[], values: V[], start: number, end: number): void {
  for (let i = start + 1; i < end; i++) {
    const key = keys[i];
    const value = values[i];
    let index = i;
    for (; index > start && compareKeys(keys[index - 1], key) > 0; index--) {
      keys[index] = keys[index - 1];
      values[index] = values[index - 1];
    }
    keys[index] = key;
    values[index] = value;
  }
}

/** The `<` operator compares UTF-16 units, which puts U+10000 and above before U+E000. */
function compareCodePoints(a: string, b: string): number {
  if (!SURROGATE_OR_ABOVE.test(a)) return a < b ? -1 : Number(a !== b);
  const length = Math.min(a.length, b.length);
  for (let i = 0; i < length; i++) {
    if (a.charCodeAt(i) !== b.charCodeAt(i)) return (a.codePointAt(i) as number) - (b.codePointAt(i) as number);
  }
  return a.length - b.length;
}

function getTypeRank(key: Key): number {
  if (key === null) return 0;
  if (typeof key === 'boolean') return key ? 2 : 1;
  return typeof key === 'number' ? 3 : typeof key === 'string' ? 4 : 5;
}
