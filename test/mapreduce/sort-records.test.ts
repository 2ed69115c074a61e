import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { RadixSorter } from '../../src/mapreduce/local/sort-records.ts';

test('the radix sort gives bytewise order, for keys that share prefixes of any length', async () => {
  const key = fc.tuple(fc.nat(7), fc.array(fc.constantFrom(0, 1, 255), { maxLength: 6 }));
  const property = fc.property(fc.array(key, { maxLength: 600, size: 'max' }), (parts) => {
    const keys = parts.map(([prefixLength, suffix]) => Buffer.from([...Array(prefixLength).fill(1), ...suffix]));
    const bytes = Buffer.concat(keys);
    const sorter = new RadixSorter(keys.length);
    keys.forEach(({ length }, i) => {
      sorter.starts[i] = sorter.ends[i - 1] ?? 0;
      sorter.ends[i] = sorter.starts[i] + length;
    });
    sorter.sort(bytes, keys.length);
    const sorted = keys.map((_, i) => bytes.toString('hex', sorter.starts[i], sorter.ends[i]));
    expect(sorted).toEqual(keys.sort(Buffer.compare).map((key) => key.toString('hex')));
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});
