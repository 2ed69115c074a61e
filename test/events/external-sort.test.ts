import { readdirSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareCells, sortExternally } from '../../src/events/metrics/external-sort.ts';
import { createDirectory } from '../support/cli.ts';

test('text is sorted by its UTF-8 bytes under any memory limit, and no file is left', async () => {
  const directory = createDirectory();
  const texts = fc.array(fc.string({ unit: 'grapheme', maxLength: 3 }), { maxLength: 60 });
  await fc.assert(
    fc.property(texts, fc.integer({ min: 1, max: 80 }), (items, maxCells) => {
      const sorted = [...sortExternally(items, { compare: compareCells, countCells: () => 1, directory, maxCells })];
      expect(sorted).toEqual(items.toSorted((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b))));
      expect(readdirSync(directory)).toEqual([]);
    }),
    { seed: 7 },
  );
});
