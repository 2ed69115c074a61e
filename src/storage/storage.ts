/** A file or directory in a `Storage`. */
export interface Entry {
  /** In the form that the methods of `Storage` accept. */
  path: string;
  isDirectory: boolean;
  bytes: number;
  /** Unix milliseconds. */
  modified: number;
  /** Of a file: text that differs whenever the content at this path may have changed. */
  identity?: string;
  /** Local only: the device and inode, which all paths to one file share. */
  inode?: string;
  /** Local only: why this symbolic link cannot be followed. */
  linkError?: string;
}

/** Opens a new stream of some content. A write that is retried calls it again. */
export type OpenStream = () => AsyncIterable<Uint8Array>;

/**
 * Local files, HDFS or an S3 bucket. Paths are absolute, separated by `/`, and never patterns. A write is atomic,
 * replaces any file of the same name, and creates the parent directories.
 */
export interface Storage {
  /** Undefined if `path` does not exist. */
  stat(path: string): Promise<Entry | undefined>;
  /** The direct children of `directory`, sorted by path. Empty if it does not exist. */
  list(directory: string): Promise<Entry[]>;
  read(path: string): Promise<Buffer>;
  /** The bytes from `start` to the exclusive `end`, where `start < end`. It returns fewer if the file ends first. */
  readRange(path: string, start: number, end: number): Promise<Buffer>;
  write(path: string, content: string | Uint8Array): Promise<void>;
  writeStream(path: string, open: OpenStream): Promise<void>;
  upload(localFile: string, path: string): Promise<void>;
  download(path: string, localFile: string): Promise<void>;
  /** Removes a file, or a directory recursively. A missing path is not an error. */
  remove(path: string): Promise<void>;
}

/** The operations that only HDFS has. */
export interface Hdfs extends Storage {
  /** `onSent` receives the cumulative number of bytes sent, if the client reports progress. */
  upload(localFile: string, path: string, onSent?: (bytes: number) => void): Promise<void>;
  makeDirectory(path: string): Promise<void>;
  /** Atomic. False if `from` is missing or `to` is a file. If `to` is a directory, `from` becomes its child. */
  rename(from: string, to: string): Promise<boolean>;
  /** Renames atomically over any file at `to`. */
  replace(from: string, to: string): Promise<void>;
  /** Moves the blocks of `sources`, which are non-empty files in the directory of `path`, to the end of that file. */
  concat(path: string, sources: readonly string[]): Promise<void>;
  /** The remaining capacity under the directory `path`, in bytes of file content, allowing for replication. */
  freeBytes(path: string): Promise<number>;
}

/** The sort order of `list`. */
export function compareByPath(a: Entry, b: Entry): number {
  return a.path < b.path ? -1 : 1;
}

/** A unique hidden path in the directory of `path`, for content that is then renamed to `path`. */
export function getTemporaryPath(path: string): string {
  return `${path.slice(0, path.lastIndexOf('/'))}/.${crypto.randomUUID()}.partial`;
}
