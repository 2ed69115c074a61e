/** `sumGroups` holds at most twice this many groups. */
export const MAX_GROUPS = 10_000;

/** The `count` items with the highest score, in descending order. Equal scores keep their order. Memory is flat. */
export function selectTop<Item>(items: Iterable<Item>, count: number, getScore: (item: Item) => number): Item[] {
  const top: { item: Item; score: number }[] = [];
  for (const item of items) {
    const score = getScore(item);
    if (top.length === count && score <= top[count - 1].score) continue;
    top.splice(top.findLastIndex((entry) => entry.score >= score) + 1, 0, { item, score });
    if (top.length > count) top.pop();
  }
  return top.map(({ item }) => item);
}

/**
 * Sums each key's values in flat memory. Past twice `MAX_GROUPS` keys, it drops those whose first value has the lowest
 * sum so far, admits only keys that start higher, and sets `isPruned`. A second pass makes the remaining sums exact.
 */
export function sumGroups(listEntries: () => Iterable<readonly [key: string, values: number[]]>) {
  let groups = new Map<string, number[]>();
  let minValue = Number.NEGATIVE_INFINITY;
  for (const [key, values] of listEntries()) {
    if (addValues(groups.get(key), values) || values[0] <= minValue) continue;
    // A key that is a slice of the file's text would keep that text in memory.
    groups.set(structuredClone(key), values);
    if (groups.size <= 2 * MAX_GROUPS) continue;
    const ranked = [...groups].sort(([, a], [, b]) => b[0] - a[0]);
    groups = new Map(ranked.slice(0, MAX_GROUPS));
    minValue = ranked[MAX_GROUPS][1][0];
  }
  const isPruned = minValue > Number.NEGATIVE_INFINITY;
  if (isPruned) {
    for (const sums of groups.values()) sums.fill(0);
    for (const [key, values] of listEntries()) addValues(groups.get(key), values);
  }
  return { groups, isPruned };
}

function addValues(sums: number[] | undefined, values: number[]): boolean {
  if (sums) for (let index = 0; index < values.length; index++) sums[index] += values[index];
  return sums !== undefined;
}
