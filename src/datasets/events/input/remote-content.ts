import { CR, LF } from '../../../formats/bytes/ascii.ts';
import { type Compression, detectCompression } from '../../../formats/compression.ts';
import type { FoundFile } from '../../../storage/find-inputs.ts';
import { FIRST_REQUEST_BYTES, streamRange } from '../../../storage/read-range.ts';
import type { ReadRange } from '../../../storage/remote-files.ts';

/** What is stored at a remote address. */
export interface RemoteContent {
  size: number;
  compression?: Compression;
  /** Absent unless it is the input's own, uncompressed text. */
  hasFinalLineEnd?: boolean;
}

/** A file whose `path` is local, or else an address that `remote` describes. */
export type ReadableFile = FoundFile & { remote?: RemoteContent };

/** Reads a remote file's first and last bytes. The returned `readRange` does not request the first ones again. */
export async function probeRemoteFile(
  file: FoundFile,
  readRemoteRange: ReadRange,
): Promise<{ file: ReadableFile; head: Buffer; readRange: ReadRange }> {
  const { path, bytes: size } = file;
  const head = await readRemoteRange(path, 0, Math.min(size, FIRST_REQUEST_BYTES));
  const readRange: ReadRange = async (address, start, end) =>
    end <= head.length ? head.subarray(start, end) : readRemoteRange(address, start, end);
  const compression = detectCompression(head);
  const hasFinalLineEnd =
    compression || size === 0 ? undefined : [CR, LF].includes((await readRange(path, size - 1, size))[0]);
  return { file: { ...file, remote: { size, compression, hasFinalLineEnd } }, head, readRange };
}

/** The offset after the first line end at or after `offset - 1` of an uncompressed remote file, or else its size. */
export async function findRemoteLineStart(
  readRange: ReadRange,
  { file, size }: { file: string; size: number },
  offset: number,
): Promise<number> {
  if (offset === 0 || offset >= size) return Math.min(offset, size);
  let chunkOffset = offset - 1;
  for await (const chunk of streamRange(readRange, file, chunkOffset, size)) {
    const index = chunk.findIndex((byte) => byte === LF || byte === CR);
    if (index >= 0) return chunkOffset + index + 1;
    chunkOffset += chunk.length;
  }
  return size;
}
