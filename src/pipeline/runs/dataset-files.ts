import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { getTableFileName } from '../../tables/lookup.ts';
import type { Dataset } from '../dataset.ts';
import { listVerifiers } from '../graph.ts';
import { DESCRIPTOR_SUFFIX, getDescriptorPath, readRemoteTable } from '../tables/remote-table.ts';
import { getVerifierDirectory } from './layout.ts';
import type { Origin } from './record.ts';

/** The files of one dataset in a run's directory, as sorted relative paths. */
export async function listDatasetFiles(directory: string, dataset: Dataset): Promise<string[]> {
  const tableFiles = dataset.tables.map(getTableFileName);
  const names = new Set([...tableFiles, ...tableFiles.map(getDescriptorPath), ...dataset.files]);
  const subdirectories = [
    ...listVerifiers([dataset]).map((verifier) => getVerifierDirectory('', verifier)),
    ...(dataset.userTableDirectories ?? []),
  ];
  const entries = existsSync(directory) ? await readdir(directory, { recursive: true, withFileTypes: true }) : [];
  return entries
    .filter((entry) => entry.isFile())
    .map((entry) => relative(directory, join(entry.parentPath, entry.name)))
    .filter((file) => names.has(file) || subdirectories.some((subdirectory) => file.startsWith(`${subdirectory}/`)))
    .sort();
}

/** Those of a dataset's files that are published as tables: its defined tables, and the CSV outputs of users' code. */
export async function listTableFiles(directory: string, dataset: Dataset): Promise<string[]> {
  const names = new Set(dataset.tables.map(getTableFileName));
  const { userTableDirectories = [] } = dataset;
  const isUserTable = (file: string) =>
    userTableDirectories.some((subdirectory) => file.startsWith(`${subdirectory}/`)) && file.endsWith('.csv');
  return (await listDatasetFiles(directory, dataset)).filter((file) => names.has(file) || isUserTable(file));
}

/** The addresses of a dataset's tables that are in HDFS, by the relative path that each one's CSV file would have. */
export async function listRemoteTableAddresses(directory: string, dataset: Dataset): Promise<Record<string, string>> {
  const descriptors = (await listDatasetFiles(directory, dataset)).filter((file) => file.endsWith(DESCRIPTOR_SUFFIX));
  const files = descriptors.map((file) => `${file.slice(0, -DESCRIPTOR_SUFFIX.length)}.csv`);
  return Object.fromEntries(files.map((file) => [file, readRemoteTable(join(directory, file))?.address as string]));
}

/** The fields of an `Origin` that list a dataset's tables in a run's directory. */
export async function describeTables(
  directory: string,
  dataset: Dataset,
): Promise<Pick<Origin, 'tables' | 'remoteTables'>> {
  const remoteTables = await listRemoteTableAddresses(directory, dataset);
  const tables = await listTableFiles(directory, dataset);
  return Object.keys(remoteTables).length > 0 ? { tables, remoteTables } : { tables };
}
