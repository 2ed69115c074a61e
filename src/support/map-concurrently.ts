import pLimit from 'p-limit';

const CONCURRENCY = 8;

/** Maps `items` with bounded concurrency. After a failure it starts no more, and throws once those in progress have ended. */
export async function mapConcurrently<Item, Result>(
  items: readonly Item[],
  mapper: (item: Item, index: number) => Promise<Result>,
): Promise<Result[]> {
  const failures = new Map<number, unknown>();
  const results = await pLimit(CONCURRENCY).map(items, (item, index) =>
    failures.size > 0 ? undefined : mapper(item, index).catch((error) => void failures.set(index, error)),
  );
  // The first item's failure is reported, whichever occurred first.
  if (failures.size > 0) throw failures.get(Math.min(...failures.keys()));
  return results as Result[];
}
