/** Returns the groups of `items` for which `getKey` gives the same list of values. */
export function groupBy(items, getKey) {
  const serializeKey = (item) =>
    JSON.stringify(getKey(item), (_, value) => (typeof value === 'bigint' ? `${value}` : value));
  return [...Map.groupBy(items, serializeKey).values()];
}

/** Returns a copy of `items` sorted by the list of values that `getKey` gives. */
export function sortBy(items, getKey) {
  return items.toSorted((a, b) => {
    const otherKey = getKey(b);
    for (const [index, value] of getKey(a).entries()) {
      if (value !== otherKey[index]) return compareUnequalValues(value, otherKey[index]);
    }
    return 0;
  });
}

/** Returns one row for each group, in key order: the key's values, then the cells that `getCells` gives. */
export function aggregateBy(items, getKey, getCells) {
  const groups = sortBy(groupBy(items, getKey), ([first]) => getKey(first));
  return groups.map((group) => [...getKey(group[0]), ...getCells(group)]);
}

export const countDistinct = (items, getValue) => new Set(items.map(getValue)).size;
export const sumBigInts = (items, getValue) => items.reduce((sum, item) => sum + getValue(item), 0n);

/** Null is first, and text is compared by its UTF-8 bytes. */
function compareUnequalValues(a, b) {
  if (a === null || b === null) return a === null ? -1 : 1;
  if (typeof a === 'string') return Buffer.compare(Buffer.from(a), Buffer.from(b));
  return a < b ? -1 : 1;
}
