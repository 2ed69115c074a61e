// The manifest lists what the lake's Iceberg tables hold, so that an update need not query them.
import type { Hadoop } from '../../engines/hadoop/hadoop.ts';
import type { SqlColumn } from '../../engines/query-result.ts';

/** `stored` is the column's name in the Iceberg table. */
export interface LakeColumn extends SqlColumn {
  stored: string;
}

/** One Iceberg table. Its first column, `run_id`, is not in `columns`. */
export interface LakeTable {
  /** In the `lake` schema. */
  table: string;
  /** The name under which runs publish it. Runs that give a name different columns use different Iceberg tables. */
  name: string;
  columns: LakeColumn[];
  isHistory: boolean;
  isUserTable: boolean;
  /** The runs that it holds, by id. In a history table, each has the digest of its rows. */
  runs: Record<string, string>;
}

export interface Manifest {
  format: 2;
  /** The URI of the directory that holds the tables. */
  location: string;
  /** If set, the tables may hold more than is listed. Whatever is listed is complete. */
  isUpdating: boolean;
  /** The number of updates that have loaded a run. */
  loadCount: number;
  tables: LakeTable[];
}

/** A path in the lake's HDFS directory, which has the manifest, the staging table and, by default, the tables. */
export function getLakePath(hadoop: Hadoop, ...parts: string[]): string {
  return [hadoop.directory, 'lake', ...parts].join('/');
}

/** Undefined if the lake is new, or is of format 1. */
export async function readManifest(hadoop: Hadoop): Promise<Manifest | undefined> {
  const path = getLakePath(hadoop, 'manifest.json');
  return (await hadoop.hdfs.stat(path)) && JSON.parse(String(await hadoop.hdfs.read(path)));
}

/** Replaces the manifest atomically. */
export function writeManifest(hadoop: Hadoop, manifest: Manifest): Promise<void> {
  return hadoop.hdfs.write(getLakePath(hadoop, 'manifest.json'), JSON.stringify(manifest));
}
