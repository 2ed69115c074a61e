import { readdirSync, statSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterEach, expect, test, vi } from 'vitest';
import { assertUnchanged, identifyFile } from '../../src/storage/upload-cache/identity.ts';
import { createDirectory } from '../support/cli.ts';

afterEach(() => vi.useRealTimers());

test('a file is identified by its content, and gzip by its first bytes', async () => {
  const directory = createDirectory({
    a: 'same',
    b: 'same',
    c: 'diff',
    packed: gzipSync('same'),
    'plain.gz': 'x',
    empty: '',
  });
  const [a, b, c, gzipped, plain, empty] = await Promise.all(
    ['a', 'b', 'c', 'packed', 'plain.gz', 'empty'].map((name) => identifyFile(join(directory, name), directory)),
  );
  expect(a.digest).toBe(b.digest);
  expect(a.digest).not.toBe(c.digest);
  expect([gzipped.gzipped, plain.gzipped, empty.gzipped]).toEqual([true, false, false]);
});

test("a large file's digest is cached, and invalidated by a change that keeps its size and time", async () => {
  const [file, cache] = [join(createDirectory({ log: 'one' }), 'log'), createDirectory()];
  truncateSync(file, 1 << 20);
  utimesSync(file, 1000, 1000);
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 60_000 });
  const before = await identifyFile(file, cache);
  expect(readdirSync(cache)).toHaveLength(1);
  expect(await identifyFile(file, cache)).toEqual(before);

  writeFileSync(file, 'two', { flag: 'r+' });
  utimesSync(file, 1000, 1000);
  expect(statSync(file)).toMatchObject({ size: 1 << 20, mtimeMs: 1_000_000 });
  expect((await identifyFile(file, cache)).digest).not.toBe(before.digest);
  await expect(assertUnchanged(before)).rejects.toThrow('changed while it was being read');
});
