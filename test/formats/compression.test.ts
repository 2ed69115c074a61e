import { join } from 'node:path';
import { gzipSync, zstdCompressSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { decompressFile, detectCompression } from '../../src/formats/compression.ts';
import { createDirectory } from '../support/cli.ts';

async function decompress(...parts) {
  const bytes = Buffer.concat(parts);
  const file = join(createDirectory({ input: bytes }), 'input');
  const chunks = decompressFile({ file, size: bytes.length, compression: detectCompression(bytes) });
  return Buffer.concat(await Array.fromAsync(chunks)).toString();
}

describe.each([
  ['gzip', gzipSync],
  ['zstd', zstdCompressSync],
])('%s', (name, compress) => {
  const [first, second] = [compress('first\n'), compress('second\n')];

  test.each([0, 1, 512, (512 << 10) - first.length, 1 << 20])('members %i zeros apart are all read', async (count) => {
    const padding = Buffer.alloc(count);
    expect(await decompress(first, padding, second, padding)).toBe('first\nsecond\n');
  });

  test('a truncated member and trailing garbage are rejected', async () => {
    await expect(decompress(first, second.subarray(0, -2))).rejects.toThrow(`damaged ${name} file`);
    await expect(decompress(first, Buffer.from('\0\0garbage'))).rejects.toThrow(`damaged ${name} file`);
  });
});

test('zstd is detected behind a skippable frame, and text is not compressed', async () => {
  expect(await decompress(Buffer.from('502a4d18020000000101', 'hex'), zstdCompressSync('text'))).toBe('text');
  expect(['', 'P', 'a,b,c'].map((text) => detectCompression(Buffer.from(text)))).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});
