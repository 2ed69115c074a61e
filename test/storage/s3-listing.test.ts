import { expect, test } from 'vitest';
import { findFiles } from '../../src/storage/find-files.ts';
import { getKey, getPrefix, listPrefix } from '../../src/storage/s3-listing.ts';

// S3 allows keys with empty segments, but MinIO refuses to store them.
const KEYS = ['/root.csv', 'logs/', 'logs///c.csv', 'logs//b.csv', 'logs//day/d.csv', 'logs/a.csv'];

/** Groups KEYS by the delimiter as ListObjectsV2 does, with one result on each page. */
async function* listPages(prefix) {
  const suffixes = KEYS.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
  for (const child of new Set(suffixes.map((suffix) => suffix.replace(/\/.*/, '/')))) {
    yield child.endsWith('/')
      ? { CommonPrefixes: [{ Prefix: prefix + child }] }
      : { Contents: [{ Key: prefix + child }] };
  }
}

const storage = {
  stat: async (path) => (path.includes('*') ? undefined : { path, isDirectory: true }),
  list: (path) => listPrefix(listPages, getPrefix(path)),
};

test.each([
  ['/logs', ['logs///c.csv', 'logs//b.csv', 'logs//day/d.csv', 'logs/a.csv']],
  ['/logs/*.csv', ['logs///c.csv', 'logs//b.csv', 'logs/a.csv']],
  ['/logs/*/d.csv', ['logs//day/d.csv']],
  ['/', KEYS.filter((key) => key !== 'logs/')],
])('listing %s terminates and finds the keys that have empty segments', async (path, expectedKeys) => {
  expect((await findFiles(storage, path)).map((file) => getKey(file.path))).toEqual(expectedKeys);
});
