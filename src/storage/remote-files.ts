import { InputError } from '../support/errors.ts';
import { findFiles } from './find-files.ts';
import { isHadoopLocation, type Location, openStorage, parseLocation } from './location.ts';
import type { Entry, Storage } from './storage.ts';

/** Reads the bytes from `start` to the exclusive `end` of the file at an address. */
export type ReadRange = (address: string, start: number, end: number) => Promise<Buffer>;

/** Files in HDFS and S3, by address. The `path` of every entry is an address. */
export class RemoteFiles {
  readonly #openHdfs: (location: Location) => Storage | Promise<Storage>;
  readonly #signal?: AbortSignal;
  readonly #buckets = new Map<string, Promise<Storage>>();

  constructor(openHdfs: (location: Location) => Storage | Promise<Storage>, signal?: AbortSignal) {
    this.#openHdfs = openHdfs;
    this.#signal = signal;
  }

  /** The files that an address of a file, a directory or a glob matches. */
  async match(input: string): Promise<Entry[]> {
    const { storage, origin } = await this.#open(input);
    return (await findFiles(storage, parseLocation(input).path)).map((entry) => addOrigin(origin, entry));
  }

  /** As `match`, but it throws if there is no file. */
  async find(input: string): Promise<Entry[]> {
    const entries = await this.match(input);
    if (entries.length === 0) throw new InputError(`${input} matches no file.`);
    return entries;
  }

  async stat(address: string): Promise<Entry | undefined> {
    const { storage, origin, path } = await this.#open(address);
    const entry = await storage.stat(path);
    return entry && addOrigin(origin, entry);
  }

  async list(directory: string): Promise<Entry[]> {
    const { storage, origin, path } = await this.#open(directory);
    return (await storage.list(path)).map((entry) => addOrigin(origin, entry));
  }

  async download(address: string, localFile: string): Promise<void> {
    const { storage, path } = await this.#open(address);
    await storage.download(path, localFile);
  }

  /** Throws if the file ends before `end`. */
  readonly readRange: ReadRange = async (address, start, end) => {
    if (start >= end) return Buffer.alloc(0);
    const { storage, path } = await this.#open(address);
    const bytes = await storage.readRange(path, start, end);
    if (bytes.length !== end - start) throw createChangedError(address);
    return bytes;
  };

  /** Throws unless the file still has the identity of `entry`. */
  async assertUnchanged({ path, identity }: Pick<Entry, 'path' | 'identity'>): Promise<void> {
    if ((await this.stat(path))?.identity !== identity) throw createChangedError(path);
  }

  async #open(address: string): Promise<{ storage: Storage; origin: string; path: string }> {
    const location = parseLocation(address);
    const origin = `${location.scheme}://${location.host}`;
    if (isHadoopLocation(location)) return { storage: await this.#openHdfs(location), origin, path: location.path };
    const storage = await this.#buckets.getOrInsertComputed(origin, () => openStorage(location, this.#signal));
    // A key may hold `//` or `..`, so it is not normalized.
    return { storage, origin, path: address.slice(origin.length) };
  }
}

/** The error for a file that changed while it was read. */
export function createChangedError(file: string): InputError {
  return new InputError(`${file} changed while it was being read. Run again once it is complete.`);
}

function addOrigin(origin: string, entry: Entry): Entry {
  return { ...entry, path: origin + entry.path };
}
