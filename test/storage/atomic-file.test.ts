import { readdirSync, readFileSync, statSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { writeFileAtomically, writeFileAtomicallySync } from '../../src/storage/atomic-file.ts';
import { createDirectory } from '../support/cli.ts';

test('the old content is visible until the write ends, and remains if the write fails', async () => {
  const directory = createDirectory({ file: 'old' });
  const path = join(directory, 'file');
  async function* generateChunks() {
    yield Buffer.from('new');
    throw new Error(`the source failed while the file held "${readFileSync(path, 'utf8')}"`);
  }
  await expect(writeFileAtomically(path, generateChunks())).rejects.toThrow('held "old"');
  expect([readdirSync(directory), readFileSync(path, 'utf8')]).toEqual([['file'], 'old']);
});

test('concurrent writers leave the whole content of one of them', async () => {
  const directory = createDirectory();
  const contents = [...'abcd'].map((letter, index) => letter.repeat((index + 1) << 18));
  await Promise.all(contents.map((content) => writeFileAtomically(join(directory, 'file'), content)));
  expect(readdirSync(directory)).toEqual(['file']);
  expect(contents.includes(readFileSync(join(directory, 'file'), 'utf8'))).toBe(true);
});

test('the synchronous form creates directories, sets the mode, and removes its temporary file on failure', () => {
  const directory = createDirectory();
  const path = join(directory, 'secrets/key');
  writeFileAtomicallySync(path, 'old');
  writeFileAtomicallySync(path, 'new', 0o600);
  expect([readFileSync(path, 'utf8'), statSync(path).mode & 0o777]).toEqual(['new', 0o600]);
  expect(() => writeFileAtomicallySync(join(directory, 'secrets'), 'text')).toThrow('EISDIR');
  expect(readdirSync(directory)).toEqual(['secrets']);
});

test('the file is flushed before its rename and the directory after it, unless `flush` is false', async () => {
  const path = join(createDirectory({ file: 'old' }), 'file');
  await using handle = await open(path);
  const flushes = [];
  const spy = vi.spyOn(Object.getPrototypeOf(handle), 'sync').mockImplementation(async function () {
    flushes.push([(await this.stat()).isDirectory() ? 'directory' : 'file', readFileSync(path, 'utf8')]);
  });
  onTestFinished(() => spy.mockRestore());
  await writeFileAtomically(path, 'new');
  await writeFileAtomically(path, 'newer', { flush: false });
  expect(flushes).toEqual([
    ['file', 'old'],
    ['directory', 'new'],
  ]);
  expect(readFileSync(path, 'utf8')).toBe('newer');
});
