import { existsSync, mkdirSync, readdirSync, renameSync } from 'node:fs';
import { basename, isAbsolute, join, relative } from 'node:path';
import type { Hadoop } from '../../../engines/hadoop/hadoop.ts';
import { outputPaths } from '../../../pipeline/runs/layout.ts';
import { removeTree } from '../../../pipeline/runs/prune.ts';
import { writeFileAtomically } from '../../../storage/atomic-file.ts';
import { isRemoteAddress, parseLocation, toHdfsAddress } from '../../../storage/location.ts';
import { getHdfsStoreDirectory, getManifestPath, getPendingManifestPath, type StoreLocation } from './location.ts';
import { formatManifest, listParts, type Part, readManifest, type StoreManifest } from './manifest.ts';
import { listPaths } from './parts.ts';

/** The committed manifest with absolute paths, if there is one. */
export function openStore(outputDirectory: string): StoreManifest | undefined {
  const path = getManifestPath(outputDirectory);
  if (!existsSync(path)) return undefined;
  const manifest = readManifest(path);
  for (const part of listParts(manifest))
    if (!isRemoteAddress(part.path)) part.path = join(outputPaths.store(outputDirectory), part.path);
  return manifest;
}

/**
 * Makes a published run's manifest the store's, and removes the parts that it does not refer to. Until that one rename the
 * earlier store is whole. Nothing is flushed to disk, since a part that a power failure damages fails its checksum.
 */
export async function commitStore({ outputDirectory, hadoop }: StoreLocation, scratch: string): Promise<void> {
  if (!existsSync(getPendingManifestPath(scratch))) return;
  const manifest = readManifest(getPendingManifestPath(scratch));
  const directory = outputPaths.store(outputDirectory);
  const parts = listParts(manifest);
  mkdirSync(directory, { recursive: true });
  for (const [index, part] of parts.entries()) {
    if (!isAbsolute(part.path)) continue;
    const isNew = relative(directory, part.path).startsWith('..');
    const name = isNew ? `${basename(scratch)}-${index}` : basename(part.path);
    if (isNew) renameSync(part.path, join(directory, name));
    part.path = name;
  }
  const manifestPath = getManifestPath(outputDirectory);
  await writeFileAtomically(manifestPath, formatManifest(manifest), { flush: false });
  const names = new Set([basename(manifestPath), ...listPaths(parts)]);
  await Promise.all(readdirSync(directory).map((name) => names.has(name) || removeTree(join(directory, name))));
  if (hadoop) await removeUnusedHdfsSegments(hadoop, parts);
}

/** Moves a job's output, which is one directory, to where it outlasts the connection. Returns its files' new addresses. */
export async function keepInHdfs(hadoop: Hadoop, addresses: readonly string[]): Promise<string[]> {
  if (addresses.length === 0) return [];
  const from = join(parseLocation(addresses[0]).path, '..');
  const to = `${getHdfsStoreDirectory(hadoop)}/${crypto.randomUUID()}`;
  await hadoop.hdfs.makeDirectory(getHdfsStoreDirectory(hadoop));
  if (!(await hadoop.hdfs.rename(from, to))) throw new Error(`Could not rename ${from} to ${to} in HDFS.`);
  return addresses.map((address) => toHdfsAddress(`${to}/${basename(address)}`));
}

/** Removes the segments in HDFS that have none of `parts`, such as those of a run that was not published. */
export async function removeUnusedHdfsSegments(hadoop: Hadoop, parts: readonly Part[]): Promise<void> {
  const addresses = listPaths(parts).filter(isRemoteAddress);
  const used = new Set(addresses.map((address) => join(parseLocation(address).path, '..')));
  for (const { path } of await hadoop.hdfs.list(getHdfsStoreDirectory(hadoop)))
    if (!used.has(path)) await hadoop.hdfs.remove(path);
}
