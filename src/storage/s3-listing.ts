import type { ListObjectsV2Output } from '@aws-sdk/client-s3';
import { compareByPath, type Entry } from './storage.ts';

/** The pages of S3's listing of one prefix, with `/` as the delimiter. */
export type PageLister = (prefix: string) => AsyncIterable<Pick<ListObjectsV2Output, 'CommonPrefixes' | 'Contents'>>;

/** The files and directories directly under `prefix`. An empty key segment is no directory: `logs//b.csv` is in `logs/`. */
export async function listPrefix(listPages: PageLister, prefix: string): Promise<Entry[]> {
  const entries: Entry[][] = [];
  for await (const { CommonPrefixes = [], Contents = [] } of listPages(prefix)) {
    for (const { Prefix = '' } of CommonPrefixes) {
      entries.push(Prefix === `${prefix}/` ? await listPrefix(listPages, Prefix) : [createDirectoryEntry(Prefix)]);
    }
    // Web consoles mark a directory with an empty object whose key ends in `/`.
    const objects = Contents.filter(({ Key = '' }) => !Key.endsWith('/'));
    entries.push(
      objects.map(({ Key = '', Size, LastModified, ETag }) => createFileEntry(Key, Size, LastModified, ETag)),
    );
  }
  return entries.flat().sort(compareByPath);
}

/** The object key of a storage path. */
export function getKey(path: string): string {
  return path.replace(/^\/|\/$/g, '');
}

/** The prefix of the keys under a storage path, which is empty for the bucket's root. */
export function getPrefix(path: string): string {
  return getKey(path) && `${getKey(path)}/`;
}

/** The entry of an object. */
export function createFileEntry(key: string, bytes = 0, date?: Date, etag?: string): Entry {
  const modified = date?.getTime() ?? 0;
  const identity = `${etag?.replaceAll('"', '') ?? Math.floor(modified / 1000)}:${bytes}`;
  return { path: `/${key}`, isDirectory: false, bytes, modified, identity };
}

/** The entry of a prefix that ends in `/`. */
export function createDirectoryEntry(prefix: string): Entry {
  return { path: `/${prefix.slice(0, -1)}`, isDirectory: true, bytes: 0, modified: 0 };
}
