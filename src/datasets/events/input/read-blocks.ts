import { createBufferReader } from '../../../formats/bytes/descriptor.ts';
import { decompressFile } from '../../../formats/compression.ts';
import { type FileRange, getWholeFileRange, readFileRange } from '../../../mapreduce/blocks/file-range.ts';
import { LineChunker } from '../../../mapreduce/blocks/line-chunker.ts';
import { type Block, MAX_LINE_BYTES } from '../../../mapreduce/step.ts';
import type { FoundFile } from '../../../storage/find-inputs.ts';
import { readChunks } from '../../../storage/local.ts';
import { streamRange } from '../../../storage/read-range.ts';
import type { ReadRange } from '../../../storage/remote-files.ts';
import { findRemoteLineStart, type ReadableFile } from './remote-content.ts';

/** How much of a file is read to find its layout. */
export const HEAD_BYTES = 32 << 10;
const BLOCK_BYTES = 64 << 10;
const STOP = Symbol('stop');

export interface ReadOptions extends Partial<Pick<FileRange, 'start' | 'end'>> {
  /** Required for a remote file. */
  readRange?: ReadRange;
}

/** Describes what is stored at a local or remote file's `path` as one range. */
export function getFileRange({ path, remote }: ReadableFile): FileRange {
  if (!remote) return getWholeFileRange(path);
  return { file: path, size: remote.size, compression: remote.compression, start: 0, end: remote.size };
}

/** Passes a file's blocks to `visit` in order, in this thread, for as long as it returns true. */
export async function readBlocks(
  file: ReadableFile,
  visit: (block: Block) => boolean,
  { readRange, ...bounds }: ReadOptions = {},
): Promise<void> {
  const onBlock = (block: Block): void => {
    if (!visit(block)) throw STOP;
  };
  try {
    const [range, chunker] = [
      { ...getFileRange(file), ...bounds },
      new LineChunker(onBlock, MAX_LINE_BYTES, BLOCK_BYTES),
    ];
    await (file.remote ? readRemoteRange(range, chunker, readRange as ReadRange) : readFileRange(range, chunker));
  } catch (error) {
    if (error !== STOP) throw restoreFileNames(error, [file]);
  }
}

/** A file's first whole lines, decompressed. */
export async function readTextHead(file: ReadableFile, readRange?: ReadRange): Promise<Buffer> {
  let head = Buffer.alloc(0);
  const addBlock = ({ bytes }: Block): boolean => {
    head = Buffer.concat([head, bytes]);
    return head.length < HEAD_BYTES;
  };
  await readBlocks(file, addBlock, { readRange });
  return head;
}

/** The decompressed bytes of a whole local file, or with `readRange` of a range of a remote one. */
export function streamText(range: FileRange, readRange?: ReadRange): AsyncIterable<Buffer> {
  const { file, compression, start, end } = range;
  const open = readRange && ((offset: number) => streamRange(readRange, file, offset, end));
  if (compression) return decompressFile({ ...range, compression, open });
  return open ? open(start) : readChunks(file);
}

/** The error, with each input's name instead of the path of its working copy. */
export function restoreFileNames(error: unknown, files: readonly FoundFile[]): unknown {
  if (error instanceof Error)
    for (const { path, name } of files) error.message = error.message.replaceAll(path, () => name);
  return error;
}

async function readRemoteRange(range: FileRange, chunker: LineChunker, readRange: ReadRange): Promise<void> {
  const [start, end] = await Promise.all(
    [range.start, range.end].map((offset) => findRemoteLineStart(readRange, range, offset)),
  );
  chunker.begin(range.file, start);
  for await (const chunk of streamText({ ...range, start, end }, readRange)) chunker.pull(createBufferReader(chunk));
  chunker.end();
}
