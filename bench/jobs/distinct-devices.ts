import { type Combiner, fromCsv, job, toCsv } from 'millrace';

const countDistinct: Combiner<string, Set<string>, number> = {
  create: () => new Set(),
  add: (set, value) => set.add(value),
  merge(set, other) {
    for (const value of other) set.add(value);
    return set;
  },
  extract: (set) => set.size,
};

// Counts each product's distinct devices, with a combiner whose state is a set.
export default job('distinct_devices')
  .read(fromCsv({ product_id: String, anonymous_id: String }))
  .filter((row) => row.product_id !== '')
  .map((row) => [row.product_id, row.anonymous_id])
  .combine(countDistinct)
  .write(toCsv(['product_id', 'devices']));
