import { hash } from 'node:crypto';
import { mkdir } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import { mapConcurrently } from '../support/map-concurrently.ts';
import type { FoundFile } from './find-inputs.ts';
import { assertFreeSpace } from './free-space.ts';
import { isRemoteAddress } from './location.ts';
import type { RemoteFiles } from './remote-files.ts';

/** Downloads the remote ones of `files` into `directory`, and returns all with local paths. */
export async function downloadFiles(
  files: readonly FoundFile[],
  remoteFiles: RemoteFiles,
  directory: string,
): Promise<FoundFile[]> {
  const downloads = files.filter(({ path }) => isRemoteAddress(path));
  if (downloads.length === 0) return [...files];
  await mkdir(directory, { recursive: true });
  await assertFreeSpace(directory, downloads);
  return mapConcurrently(files, async (file) => {
    if (!isRemoteAddress(file.path)) return file;
    // A key may hold `..`, so only its last part goes into the local path.
    const path = resolve(directory, 'downloads', hash('sha256', file.path).slice(0, 16), basename(file.path));
    await remoteFiles.download(file.path, path);
    await remoteFiles.assertUnchanged(file);
    return { ...file, path };
  });
}
