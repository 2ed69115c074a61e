import { statfs } from 'node:fs/promises';
import prettyBytes from 'pretty-bytes';
import { RunError } from '../support/errors.ts';
import { formatList } from '../support/format.ts';
import { sumBy } from '../support/sum.ts';

/** Throws unless the file system of the local `directory` has space for a download of `files`. */
export async function assertFreeSpace(
  directory: string,
  files: readonly { name: string; bytes: number }[],
): Promise<void> {
  const [requiredBytes, { bavail, bsize }] = [sumBy(files, ({ bytes }) => bytes), await statfs(directory)];
  if (requiredBytes <= bavail * bsize) return;
  throw new RunError(
    `The download of ${formatList(files.map(({ name }) => name))} needs ${prettyBytes(requiredBytes)}, ` +
      `and ${directory} has ${prettyBytes(bavail * bsize)} free.`,
  );
}
