// A table that is too large for the driver stays in HDFS. In a run's directory, `NAME.hdfs.json` then replaces `NAME.csv`.
import { existsSync, readFileSync } from 'node:fs';
import { writeFileAtomically } from '../../storage/atomic-file.ts';

/** The end of the name of a remote table's descriptor. */
export const DESCRIPTOR_SUFFIX = '.hdfs.json';

/** The contents of a descriptor. */
export interface RemoteTable {
  /** A directory of JSON lines. Each is an object with the exact text of every cell, by column name. */
  address: string;
  rowCount: number;
}

/** The path of the descriptor that may replace the CSV file `tablePath`. */
export function getDescriptorPath(tablePath: string): string {
  return tablePath.replace(/\.csv$/, DESCRIPTOR_SUFFIX);
}

/** The descriptor that replaces the CSV file `tablePath`, if that table is in HDFS. */
export function readRemoteTable<Table extends RemoteTable>(tablePath: string): Table | undefined {
  const path = getDescriptorPath(tablePath);
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined;
}

/** Replaces the descriptor of the CSV file `tablePath` atomically. */
export function writeRemoteTable<Table extends RemoteTable>(tablePath: string, table: Table): Promise<void> {
  return writeFileAtomically(getDescriptorPath(tablePath), `${JSON.stringify(table)}\n`);
}

/** A sentence on why the table `name` has no CSV file, and where it is. */
export function describeRemoteTable(name: string, address: string): string {
  return `The table ${name} is larger than hadoop.maxCsvGigabytes, so it has no CSV file. It is in ${address}, as JSON lines.`;
}
