import { hash } from 'node:crypto';
import { join } from 'node:path';
import { gzipSync, zstdCompressSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { getWholeFileRange, readFileRange } from '../../../src/mapreduce/blocks/file-range.ts';
import { LineChunker } from '../../../src/mapreduce/blocks/line-chunker.ts';
import { createDirectory } from '../../support/cli.ts';

test.each([
  ['gzip', gzipSync],
  ['zstd', zstdCompressSync],
])('%s members that fill several output buffers are read whole', async (_, compress) => {
  // Lines of 8 bytes, so that the first member ends exactly at the end of a buffer.
  const members = [1 << 17, 200_001].map((length) =>
    Array.from({ length }, (_line, index) => `${String(index).padStart(7, '0')}\n`).join(''),
  );
  const directory = createDirectory({ log: Buffer.concat(members.map((text) => compress(text))) });
  let text = '';
  await readFileRange(getWholeFileRange(join(directory, 'log')), new LineChunker(({ bytes }) => (text += bytes)));
  expect(hash('sha1', text)).toBe(hash('sha1', members.join('')));
});
