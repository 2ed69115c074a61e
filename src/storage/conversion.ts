import { readFileSync } from 'node:fs';
import { mkdir, mkdtempDisposable } from 'node:fs/promises';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { BUILD_DIGEST_FILE } from '../support/code-digest.ts';
import { type CopyRequest, getCopyPath } from './copy-cache.ts';
import { downloadFiles } from './download.ts';
import type { FoundFile } from './find-inputs.ts';
import { localFiles } from './local.ts';
import { isRemoteAddress } from './location.ts';
import type { RemoteFiles } from './remote-files.ts';
import type { Storage } from './storage.ts';

/** Where a file is converted in parts: one object for all its parts. Only the first part's extra files are kept. */
export interface PartState {
  isFirst: boolean;
}

/** A conversion that needs a local file. */
export interface Conversion {
  /** All that determines the result, other than the file and Millrace's code. */
  settings: unknown;
  /** Writes `destination`. It may return the content of more files for the copy's directory, by name. */
  convert(localFile: FoundFile, destination: string, part?: PartState): Promise<Record<string, string>>;
  remoteFiles: RemoteFiles;
  /** A local directory for temporary files. */
  scratch: string;
}

/** One conversion with temporary files runs at a time, which bounds the local disk space that they use. */
export const serializeConversion = pLimit(1);

/** The request for a file's converted copy. A remote file is downloaded first, and no local file remains. */
export function createConversionRequest(file: FoundFile, conversion: Conversion): CopyRequest {
  const { name, original, identity, bytes } = file;
  return {
    key: ['conversion', name, original, identity, conversion.settings, readFileSync(BUILD_DIGEST_FILE, 'utf8')],
    name,
    estimatedBytes: bytes,
    write: (storage, directory) =>
      storage === localFiles && !isRemoteAddress(file.path)
        ? convertInPlace(file, conversion, directory)
        : serializeConversion(() => convertAndUpload(file, conversion, storage, directory)),
  };
}

async function convertInPlace(file: FoundFile, { convert }: Conversion, directory: string): Promise<void> {
  await mkdir(directory, { recursive: true });
  await writeExtraFiles(localFiles, directory, await convert(file, getCopyPath(directory)));
}

async function convertAndUpload(
  file: FoundFile,
  conversion: Conversion,
  storage: Storage,
  directory: string,
): Promise<void> {
  await using workspace = await mkdtempDisposable(join(conversion.scratch, 'conversion-'));
  const [localFile] = await downloadFiles([file], conversion.remoteFiles, workspace.path);
  const destination = join(workspace.path, 'converted');
  await writeExtraFiles(storage, directory, await conversion.convert(localFile, destination));
  await storage.upload(destination, getCopyPath(directory));
}

/** Writes the result of `Conversion.convert` into a copy's directory. */
export async function writeExtraFiles(
  storage: Storage,
  directory: string,
  contents: Record<string, string>,
): Promise<void> {
  for (const [name, content] of Object.entries(contents)) await storage.write(`${directory}/${name}`, content);
}
