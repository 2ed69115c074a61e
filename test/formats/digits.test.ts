import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { LineBuffer } from '../../src/formats/bytes/line-buffer.ts';

test('integers are written as JavaScript writes them', async () => {
  const edges = [...Array.from({ length: 16 }, (_, power) => 10 ** power), 2 ** 31, 2 ** 32];
  const numbers = [
    ...Array(20_001).keys(),
    ...edges.flatMap((edge) => [edge - 1, edge, edge + 1]),
    ...(await fc.sample(fc.nat(), { seed: 1, numRuns: 20_000 })),
  ];
  let text = '';
  const writer = new LineBuffer((lines) => {
    text += Buffer.from(lines).toString();
  });
  // One line, so that the buffer has to grow.
  for (const number of numbers) writer.integer(0x2c, number);
  writer.flush();
  expect(text).toBe(`,${numbers.join()}`);
});
