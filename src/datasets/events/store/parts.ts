import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { crc32 } from 'node:zlib';
import type { Hadoop } from '../../../engines/hadoop/hadoop.ts';
import { isRemoteAddress, parseLocation } from '../../../storage/location.ts';
import { mapConcurrently } from '../../../support/map-concurrently.ts';
import type { Part } from './manifest.ts';

const READ_BYTES = 1 << 20;

export function listPaths(parts: readonly Part[] = []): string[] {
  return parts.map(({ path }) => path);
}

/** Describes files of records, which have checksums. */
export async function describeParts(paths: readonly string[], hadoop?: Hadoop): Promise<Part[]> {
  const sizes = await readSizes(paths, hadoop);
  return paths.map((path) => ({ path, bytes: sizes.get(path) as number }));
}

/** Describes a local file that has no checksums of its own. */
export function describeWithChecksum(path: string): Part {
  return { path, bytes: statSync(path).size, checksum: computeChecksum(path) };
}

/** Throws unless each part has its size, and its checksum if it has one. */
export async function verifyParts(parts: readonly Part[], hadoop?: Hadoop): Promise<void> {
  const sizes = await readSizes(listPaths(parts), hadoop);
  for (const { path, bytes, checksum } of parts) {
    if (sizes.get(path) === undefined) throw new Error(`${path} is missing.`);
    if (sizes.get(path) !== bytes || (checksum !== undefined && checksum !== computeChecksum(path)))
      throw new Error(`${path} has changed.`);
  }
}

/** Each file's size, which is undefined if the file is missing. */
async function readSizes(paths: readonly string[], hadoop?: Hadoop): Promise<Map<string, number | undefined>> {
  const getDirectory = (path: string) => dirname(parseLocation(path).path);
  const directories = new Set(paths.filter(isRemoteAddress).map(getDirectory));
  const listings = await mapConcurrently([...directories], async (directory) => hadoop?.hdfs.list(directory) ?? []);
  const hdfsSizes = new Map(listings.flat().map(({ path, bytes }) => [path, bytes]));
  const getSize = (path: string) =>
    isRemoteAddress(path) ? hdfsSizes.get(parseLocation(path).path) : statSync(path, { throwIfNoEntry: false })?.size;
  return new Map(paths.map((path) => [path, getSize(path)]));
}

function computeChecksum(path: string): number {
  using cleanUp = new DisposableStack();
  const descriptor = cleanUp.adopt(openSync(path, 'r'), closeSync);
  const buffer = Buffer.allocUnsafe(READ_BYTES);
  let checksum = 0;
  for (let count = readSync(descriptor, buffer); count > 0; count = readSync(descriptor, buffer))
    checksum = crc32(buffer.subarray(0, count), checksum);
  return checksum;
}
