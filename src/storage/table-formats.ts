// A table format keeps deleted and replaced rows in its data files, and only its metadata says which rows are current.
import { basename, dirname, join } from 'node:path/posix';
import { InputError } from '../support/errors.ts';
import type { Entry, Storage } from './storage.ts';

const METADATA_DIRECTORIES = { delta: '_delta_log', hudi: '.hoodie', iceberg: 'metadata' };
const ICEBERG_METADATA_FILE = /\.metadata\.json(\.gz)?$/;
/** A partition directory, or Iceberg's directory of data files. */
const TABLE_SUBDIRECTORY = /^data$|=/;

/** Throws if `directory`, whose listing is `entries`, is the root of a Delta, Iceberg or Hudi table. */
export async function rejectTable(storage: Storage, directory: string, entries: Entry[]): Promise<void> {
  const format = await detectTableFormat(storage, entries);
  if (!format) return;
  throw new InputError(
    `${directory} is ${format} table, which Millrace cannot read: its data files may hold rows that were deleted or ` +
      'replaced. Export the current rows to Parquet or CSV, and give that export as the input.',
  );
}

/** Throws if `directory` is a partition or the data directory of a table. */
export async function rejectEnclosingTable(storage: Storage, directory: string): Promise<void> {
  for (let child = directory; TABLE_SUBDIRECTORY.test(basename(child)); child = dirname(child)) {
    const parent = dirname(child);
    // The user may have permission to read only the input itself.
    const entries = await Promise.all(
      Object.values(METADATA_DIRECTORIES).map((name) => storage.stat(join(parent, name)).catch(() => undefined)),
    );
    await rejectTable(
      storage,
      parent,
      entries.flatMap((entry) => entry ?? []),
    );
  }
}

/** The format's name, with its article. */
async function detectTableFormat(storage: Storage, entries: Entry[]): Promise<string | undefined> {
  const findDirectory = (name: string) => entries.find((entry) => entry.isDirectory && basename(entry.path) === name);
  if (findDirectory(METADATA_DIRECTORIES.delta)) return 'a Delta Lake';
  if (findDirectory(METADATA_DIRECTORIES.hudi)) return 'a Hudi';
  const metadata = findDirectory(METADATA_DIRECTORIES.iceberg);
  const metadataFiles = metadata ? await storage.list(metadata.path) : [];
  return metadataFiles.some(({ path }) => ICEBERG_METADATA_FILE.test(path)) ? 'an Iceberg' : undefined;
}
