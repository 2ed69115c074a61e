import type { RemoteStorage, Runner } from '../../mapreduce/runner.ts';
import type { Hdfs } from '../../storage/storage.ts';

/** The lease on the conversions that an output directory's newest plan reads. */
export const INPUT_LEASE = 'input';

/** A connection to the managed cluster or an existing one, for one output directory. */
export interface Hadoop extends AsyncDisposable {
  /** Whether this is the cluster that `millrace cluster setup` made. */
  own: boolean;
  /** Such as `hdfs://127.0.0.1:9000`. Put before a path, it makes the address that Hive, Spark and Trino take. */
  address: string;
  hdfs: Hdfs;
  /** Aborts if the managed cluster loses a service that its jobs would block on. */
  lost: AbortSignal;
  /** The output directory's persistent directory in HDFS. */
  directory: string;
  /** The suffix of the output directory's schema names: empty for the primary one, else `_` and hex digits. */
  schemaSuffix: string;
  /** Set if this is a default output directory, but another project's has the schema names with no suffix. */
  primaryOutputDirectory?: string;
  /** A directory in HDFS that is removed on `close`, or after a crash by the next run. */
  scratch(): Promise<string>;
  /** Takes local files, and remote files, directories or globs. YARN is started by the first job. */
  runner: Runner & { remote: RemoteStorage };
  /**
   * Adds local and remote files to the upload cache, if absent, and returns their HDFS paths in order. Each is alone in its
   * directory, and ends in `.gz` if it is compressed. Local files of equal content share a path. They stay at least until `close`.
   */
  ingest(files: readonly string[]): Promise<string[]>;
  /** Keeps these ingested files after `close`, replacing those that this output directory last kept under `name`. */
  retain(name: string, paths: readonly string[]): Promise<void>;
  /** Kills the applications and removes the files of killed sessions. The first job does this too. */
  removeStaleSessions(): Promise<void>;
  /** Removes killed sessions' files and every cached upload that nobody else leases. Returns how many uploads remain. */
  purgeUploads(): Promise<number>;
  close(): Promise<void>;
}
