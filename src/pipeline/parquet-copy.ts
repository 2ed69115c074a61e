import { createWriteStream } from 'node:fs';
import { mkdtempDisposable, statfs, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { PARQUET_MAGIC, type ParquetPart, planParquetParts, TRAILER_BYTES } from '../formats/parquet-footer.ts';
import {
  type Conversion,
  createConversionRequest,
  serializeConversion,
  writeExtraFiles,
} from '../storage/conversion.ts';
import { type CopyRequest, getCopyPath } from '../storage/copy-cache.ts';
import type { FoundFile } from '../storage/find-inputs.ts';
import { localFiles, readChunks } from '../storage/local.ts';
import { isRemoteAddress } from '../storage/location.ts';
import { streamRange } from '../storage/read-range.ts';
import { createChangedError, type ReadRange } from '../storage/remote-files.ts';
import type { Storage } from '../storage/storage.ts';
import { getErrorMessage, InputError } from '../support/errors.ts';

const MAX_PART_BYTES = 64 << 20;
/** The local disk space that a part and its text may need, for each of its bytes. */
const MAX_EXPANSION = 16;

/**
 * The request for a Parquet file's converted copy. A large file whose copy goes to a cluster is converted a few row groups
 * at a time, so the local disk need not hold it. The results of `conversion.convert` are concatenated.
 */
export function createParquetRequest(
  file: FoundFile,
  conversion: Conversion,
  maxPartBytes = MAX_PART_BYTES,
): CopyRequest {
  const request = createConversionRequest(file, conversion);
  return {
    ...request,
    async write(storage, directory) {
      const { bavail, bsize } = await statfs(conversion.scratch);
      const partBytes = Math.min(maxPartBytes, (bavail * bsize) / MAX_EXPANSION);
      if (storage === localFiles || file.bytes <= partBytes) return request.write(storage, directory);
      return serializeConversion(() => convertParts(file, conversion, partBytes, { storage, directory }));
    },
  };
}

async function convertParts(
  file: FoundFile,
  { convert, remoteFiles, scratch }: Conversion,
  partBytes: number,
  { storage, directory }: { storage: Storage; directory: string },
): Promise<void> {
  const source = isRemoteAddress(file.path) ? remoteFiles : localFiles;
  const parts = await readParts(file, source.readRange, partBytes);
  const state = { isFirst: true };
  await storage.writeStream(getCopyPath(directory), async function* () {
    for (const [index, part] of parts.entries()) {
      await using workspace = await mkdtempDisposable(join(scratch, 'part-'));
      const [path, destination] = ['part.parquet', 'converted'].map((name) => join(workspace.path, name));
      await writeSparseFile(path, part, streamRange(source.readRange, file.path, part.start, part.end));
      state.isFirst = index === 0;
      const extraFiles = await convert({ ...file, path }, destination, state);
      if (state.isFirst) await writeExtraFiles(storage, directory, extraFiles);
      yield* readChunks(destination);
    }
  });
  if ((await source.stat(file.path))?.identity !== file.identity) throw createChangedError(file.name);
}

async function readParts(
  { path, name, bytes }: FoundFile,
  readRange: ReadRange,
  partBytes: number,
): Promise<ParquetPart[]> {
  const createError = (cause: string) => new InputError(`Cannot read ${name} as Parquet: ${cause}.`);
  const footerEnd = bytes - TRAILER_BYTES;
  const trailer = await readRange(path, Math.max(0, footerEnd), bytes);
  if (trailer.toString('latin1', 4) !== PARQUET_MAGIC || trailer.readUInt32LE() > footerEnd)
    throw createError('it has no footer, so it may be truncated');
  const footer = await readRange(path, footerEnd - trailer.readUInt32LE(), footerEnd);
  try {
    return planParquetParts(footer, partBytes);
  } catch (error) {
    throw createError(`its footer is damaged: ${getErrorMessage(error)}`);
  }
}

/** The footer has absolute offsets, so the row groups keep theirs, and the bytes before them are a hole. */
async function writeSparseFile(
  path: string,
  { start, end, tail }: ParquetPart,
  chunks: AsyncIterable<Buffer>,
): Promise<void> {
  const ranges = [
    [0, [Buffer.from(PARQUET_MAGIC)]],
    [start, chunks],
    [end, [tail]],
  ] as const;
  await writeFile(path, '');
  for (const [offset, content] of ranges)
    await pipeline(content, createWriteStream(path, { flags: 'r+', start: offset }));
}
