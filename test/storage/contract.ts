import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findFiles } from '../../src/storage/find-files.ts';
import { streamRange } from '../../src/storage/read-range.ts';
import { createDirectory } from '../support/cli.ts';

/** Defines the tests that every `Storage` must pass, under a directory `root` that does not exist yet. */
export function testStorageContract(storage, root) {
  const listNames = async (directory) =>
    (await storage.list(directory)).map(({ path }) => path.slice(directory.length + 1));

  test('a file with special characters in its name keeps its bytes, and is replaced completely', async () => {
    const path = `${root}/a b+c%20#?&=é 日本/[x]*,.txt`;
    await storage.write(path, 'first, and longer');
    await storage.write(path, 'π\n');
    expect(String(await storage.read(path))).toBe('π\n');
    const entry = await storage.stat(path);
    expect(entry).toMatchObject({ path, isDirectory: false, bytes: 3 });
    expect(Math.abs(entry.modified - Date.now())).toBeLessThan(60_000);
    expect(await listNames(`${root}/a b+c%20#?&=é 日本`)).toEqual(['[x]*,.txt']);
  });

  test.each([0, 5 << 20])('%i bytes are uploaded and downloaded unchanged', async (size) => {
    const content = randomBytes(size);
    const localDirectory = createDirectory({ up: content });
    await storage.upload(join(localDirectory, 'up'), `${root}/round/${size}`);
    await storage.download(`${root}/round/${size}`, join(localDirectory, 'new/down'));
    expect(readFileSync(join(localDirectory, 'new/down')).equals(content)).toBe(true);
  });

  test('a stream in chunks of any size is written whole, and read by ranges', async () => {
    const [content, path] = [randomBytes((9 << 20) + 3), `${root}/stream/file`];
    await storage.writeStream(path, async function* () {
      yield* [content.subarray(0, 1), content.subarray(1, 5_000_001), content.subarray(5_000_001)];
    });
    expect(await storage.readRange(path, 5, 9)).toEqual(content.subarray(5, 9));
    expect(await storage.readRange(path, content.length - 2, content.length + 9)).toEqual(content.subarray(-2));
    const chunks = await Array.fromAsync(streamRange(storage.readRange, path, 1, content.length));
    expect(Buffer.concat(chunks).equals(content.subarray(1))).toBe(true);
  });

  test('a stream that fails leaves the old file, and a new file of the same size has a new identity', async () => {
    const path = `${root}/identity/file`;
    await storage.write(path, 'old');
    const { identity } = await storage.stat(path);
    async function* failMidway() {
      yield Buffer.from('n');
      throw new Error('the source failed');
    }
    await expect(storage.writeStream(path, failMidway)).rejects.toThrow('the source failed');
    expect(await storage.list(`${root}/identity`)).toMatchObject([{ path, identity }]);
    await storage.write(path, 'new');
    expect((await storage.stat(path)).identity).not.toBe(identity);
  });

  test('a missing path has no entry, and cannot be read', async () => {
    const localDirectory = createDirectory();
    expect(await storage.stat(`${root}/none`)).toBeUndefined();
    expect(await storage.list(`${root}/none`)).toEqual([]);
    await storage.remove(`${root}/none`);
    await expect(storage.read(`${root}/none`)).rejects.toThrow('/none');
    await expect(storage.download(`${root}/none`, join(localDirectory, 'copy'))).rejects.toThrow('/none');
    expect(readdirSync(localDirectory)).toEqual([]);
  });

  test('a failed upload leaves the old file, and nothing else', async () => {
    await storage.write(`${root}/kept/file`, 'old');
    await expect(storage.upload(join(createDirectory(), 'absent'), `${root}/kept/file`)).rejects.toThrow('absent');
    expect(String(await storage.read(`${root}/kept/file`))).toBe('old');
    expect(await listNames(`${root}/kept`)).toEqual(['file']);
  });

  test('directories are listed, searched and removed, and a sibling with a longer name remains', async () => {
    const files = ['log/a.csv', 'log/b.txt', 'log/_SUCCESS', 'log/.hidden/c.csv', 'log/day/1/d.csv', 'logs/e.csv'];
    await Promise.all(files.map((file) => storage.write(`${root}/tree/${file}`, file)));
    const findPaths = async (path) =>
      (await findFiles(storage, `${root}/tree/${path}`)).map((entry) => entry.path.slice(`${root}/tree/`.length));
    expect(await storage.stat(`${root}/tree/log`)).toMatchObject({ isDirectory: true });
    expect(await listNames(`${root}/tree/log`)).toEqual(['.hidden', '_SUCCESS', 'a.csv', 'b.txt', 'day']);
    expect(await findPaths('log')).toEqual(['log/a.csv', 'log/b.txt', 'log/day/1/d.csv']);
    expect(await findPaths('log/_SUCCESS')).toEqual(['log/_SUCCESS']);
    expect(await findPaths('log*/*.csv')).toEqual(['log/a.csv', 'logs/e.csv']);
    expect(await findPaths('log/**/*.csv')).toEqual(['log/a.csv', 'log/day/1/d.csv']);
    expect(await findPaths('log/d?y')).toEqual(['log/day/1/d.csv']);
    expect(await findPaths('log/*.json')).toEqual([]);
    await storage.remove(`${root}/tree/log`);
    expect(await listNames(`${root}/tree`)).toEqual(['logs']);
  });

  test.each([
    ['Delta Lake', '_delta_log/00000000000000000000.json'],
    ['Iceberg', 'metadata/00000-1.metadata.json'],
    ['Hudi', '.hoodie/hoodie.properties'],
  ])('a table of %s is refused, whichever directory or glob reaches its files', async (format, metadataFile) => {
    const parent = `${root}/tables/${format}`;
    const dataFile = `${parent}/events/data/day=1/part-0.parquet`;
    await Promise.all([dataFile, `${parent}/events/${metadataFile}`].map((file) => storage.write(file, '')));
    for (const path of ['', '/events', '/events/data/day=1', '/events/data/*/*.parquet', '/**/*.parquet']) {
      await expect(findFiles(storage, parent + path)).rejects.toThrow(new RegExp(`/events is an? ${format} table`));
    }
    expect(await findFiles(storage, dataFile)).toMatchObject([{ path: dataFile }]);
  });

  test('directories named data and metadata are not a table by themselves', async () => {
    const files = ['data/a.csv', 'metadata/b.json'].map((file) => `${root}/plain/${file}`);
    await Promise.all(files.map((file) => storage.write(file, '')));
    expect(await findFiles(storage, `${root}/plain`)).toMatchObject(files.map((path) => ({ path })));
  });
}
