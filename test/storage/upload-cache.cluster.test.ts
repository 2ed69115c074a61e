import { statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { beforeEach, expect, test } from 'vitest';
import { openUploadCache } from '../../src/storage/upload-cache/cache.ts';
import { createDirectory } from '../support/cli.ts';
import { hdfs, hdfsRoot, listHdfsNames } from '../support/yarn.ts';

const MB = 1 << 20;
let root = '';
let uploadCount = 0;
beforeEach(() => {
  root = `${hdfsRoot}/${crypto.randomUUID()}`;
  uploadCount = 0;
});

/** Opens the upload cache for one run. `client` replaces some of the HDFS client's methods. */
function openCache(owner, { limitBytes = 100 * MB, ...client } = {}) {
  const upload = (file, path) => hdfs.upload(file, path).then(() => uploadCount++);
  const scratch = `${root}/tmp/${owner}`;
  return openUploadCache({
    hdfs: { ...hdfs, upload, ...client },
    root,
    owner,
    scratch,
    limitBytes,
    cache: createDirectory(),
  });
}

const createFile = (name, content = name) => join(createDirectory({ [name]: content }), name);
const readContents = (paths) => Promise.all(paths.map(async (path) => String(await hdfs.read(path))));
const listCachedNames = async () => (await listHdfsNames(`${root}/lake`)).map((name) => name.split('.')[0]);
const releaseLease = (owner) => hdfs.remove(`${root}/leases/${owner}`);

test('content is uploaded once, whatever its name, and again when it changes at the same name, size and time', async () => {
  const file = createFile("_a log, [1]'s.csv", 'one');
  const [first, duplicate, gzipped] = await openCache('a').ingest([
    file,
    createFile('twin', 'one'),
    createFile('p', gzipSync('one')),
  ]);
  expect(await openCache('b').ingest([file])).toEqual([first]);
  expect([duplicate, uploadCount]).toEqual([first, 2]);
  expect(first).toMatch(/^[\w/.-]+\/data$/);
  expect(gzipped).toMatch(/\/data\.gz$/);

  const { atime, mtime } = statSync(file);
  writeFileSync(file, 'two');
  utimesSync(file, atime, mtime);
  expect(await readContents([first, ...(await openCache('c').ingest([file]))])).toEqual(['one', 'two']);
});

test('a damaged copy is replaced', async () => {
  const file = createFile('whole');
  const [path] = await openCache('a').ingest([file]);
  await hdfs.write(path, 'w');
  expect(await readContents(await openCache('b').ingest([file]))).toEqual(['whole']);
});

test('runs that upload the same file at once end with one copy', async () => {
  const file = createFile('shared');
  const paths = (await Promise.all(['a', 'b', 'c'].map((owner) => openCache(owner).ingest([file])))).flat();
  expect(await readContents([...new Set(paths)])).toEqual(['shared']);
  expect(await listHdfsNames(`${root}/tmp/a`)).toEqual([]);
});

test('a file that changes during its upload never enters the cache', async () => {
  const file = createFile('growing');
  const upload = (from, to) => {
    writeFileSync(file, 'more', { flag: 'a' });
    return hdfs.upload(from, to);
  };
  await expect(openCache('a', { upload }).ingest([file])).rejects.toThrow('changed while it was being read');
  expect(await listCachedNames()).toEqual([]);
});

test('over many runs the oldest files are evicted, unless in use or retained', async () => {
  const openLimitedCache = (owner) => openCache(owner, { limitBytes: 4 * MB });
  await openLimitedCache('running').ingest([createFile('busy')]);
  await openLimitedCache('done').retain('warehouse', await openLimitedCache('done').ingest([createFile('kept')]));
  await releaseLease('done');
  for (const owner of ['n1', 'n2', 'n3', 'n4']) {
    await openLimitedCache(owner).ingest([createFile(owner)]);
    await releaseLease(owner);
  }
  expect(await listCachedNames()).toEqual(['busy', 'kept', 'n3', 'n4']);
  await openLimitedCache('later').retain('warehouse', []);
  expect(await listHdfsNames(`${root}/leases`)).toEqual(['running']);
});

test('a file that another run leases during its eviction is kept', async () => {
  const requestedFile = createFile('requested');
  await openCache('old').ingest([requestedFile]);
  await releaseLease('old');
  let paths = [];
  const makeDirectory = async (path) => {
    if (path.endsWith('/evicted')) paths = await openCache('other').ingest([requestedFile]);
    await hdfs.makeDirectory(path);
  };
  await openCache('evicting', { limitBytes: 0, makeDirectory }).ingest([createFile('new')]);
  expect(await readContents(paths)).toEqual(['requested']);
  expect(uploadCount).toBe(2);
});

test('space is checked first: unused files are evicted only if that frees enough', async () => {
  await openCache('old').ingest([createFile('old', 'x'.repeat(100))]);
  await releaseLease('old');
  const nearlyFullCache = openCache('a', { freeBytes: async () => 50 });
  await expect(nearlyFullCache.ingest([createFile('huge', 'x'.repeat(151))])).rejects.toThrow(
    'HDFS has 50 B free, and the input needs 151 B',
  );
  expect([await listCachedNames(), uploadCount]).toEqual([['old'], 1]);
  await nearlyFullCache.ingest([createFile('large', 'x'.repeat(150))]);
  expect(await listCachedNames()).toEqual(['large']);
});
