// A run's manifest lists its input files in HDFS: what the views read, and what the caches must keep.
import type { Hadoop } from '../../../../engines/hadoop/hadoop.ts';
import { renderFragment } from '../../../../engines/hive/script.ts';
import type { HiveSession } from '../../../../engines/hive/session.ts';
import { getWarehousePath } from '../paths.ts';

/** The HDFS directories of one input file. */
export interface OdsFile {
  /** Its rows in the cache. A run of version 0.1.0, or of one plain file, has none. */
  parsed?: string;
  /** The file itself, if it is a plain five-column file. */
  plain?: string;
}

/** Format 1 has only five-column files. */
type Manifest = { format: 1; folders: string[] } | { format: 2; files: OdsFile[] };

const MANIFEST_FILE = 'files.json';

/** Records a run's files, in the order of their numbers. */
export function writeOdsFiles(hadoop: Hadoop, runId: string, files: OdsFile[]): Promise<void> {
  return hadoop.hdfs.write(getWarehousePath(hadoop, runId, MANIFEST_FILE), JSON.stringify({ format: 2, files }));
}

/** Undefined if the run has no data in the warehouse. */
export async function readOdsFiles(hadoop: Hadoop, runId: string): Promise<OdsFile[] | undefined> {
  const path = getWarehousePath(hadoop, runId, MANIFEST_FILE);
  if (!(await hadoop.hdfs.stat(path))) return undefined;
  const manifest: Manifest = JSON.parse(String(await hadoop.hdfs.read(path)));
  return manifest.format === 1 ? manifest.folders.map((plain) => ({ plain })) : manifest.files;
}

/** Makes each directory the partition of `table` whose `file_number` is its index plus 1. */
export async function addPartitions(
  session: HiveSession,
  hadoop: Hadoop,
  table: string,
  directories: readonly (string | undefined)[],
): Promise<void> {
  const clauses = directories.flatMap((path, index) =>
    path ? renderFragment('ods/partition.sql', { number: index + 1, directory: hadoop.address + path }).sql : [],
  );
  if (clauses.length > 0)
    await session.run('ods/add_partitions.sql', { table: { sql: table }, partitions: { sql: clauses.join('\n') } });
}

/** Creates the table `ods_events` over a run's plain files. `create` is the start of the statement. */
export async function createPlainTable(
  session: HiveSession,
  hadoop: Hadoop,
  runId: string,
  files: readonly OdsFile[],
  create: string,
): Promise<void> {
  const directory = hadoop.address + getWarehousePath(hadoop, runId, 'ods_events');
  await session.run('ods/create_plain.sql', { create: { sql: create }, table: { sql: 'ods_events' }, directory });
  const directories = files.map(({ plain }) => plain);
  await addPartitions(session, hadoop, 'ods_events', directories);
}
