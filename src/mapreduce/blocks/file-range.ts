import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { CR, LF } from '../../formats/bytes/ascii.ts';
import { createBufferReader, createRangeReader } from '../../formats/bytes/descriptor.ts';
import { type Compression, decompressFile, detectCompression, MAGIC_BYTES } from '../../formats/compression.ts';
import { getErrorCode, getErrorMessage, InputError } from '../../support/errors.ts';
import { createLineTooLongError, type LineChunker } from './line-chunker.ts';

/** The lines of a file that start at or after `start`, and before `end`. A compressed file is always one range. */
export interface FileRange {
  file: string;
  size: number;
  compression?: Compression;
  start: number;
  end: number;
}

const scanBuffer = Buffer.allocUnsafeSlow(4096);

/** Describes a whole file as one range. */
export function getWholeFileRange(file: string): FileRange {
  try {
    using input = openFile(file);
    const stats = fstatSync(input.fd);
    if (!stats.isFile()) throw new Error('it is not a regular file');
    const compression = detectCompression(scanBuffer.subarray(0, readSync(input.fd, scanBuffer, 0, MAGIC_BYTES, 0)));
    return { file, size: stats.size, compression, start: 0, end: stats.size };
  } catch (error) {
    throw new InputError(
      `Cannot read ${file}: ${getErrorCode(error) === 'ENOENT' ? 'no such file' : getErrorMessage(error)}`,
    );
  }
}

/** Reads at most `length` bytes from the start of an uncompressed file. */
export function readHead(file: string, length: number): Buffer {
  using input = openFile(file);
  const head = Buffer.allocUnsafeSlow(length);
  return head.subarray(0, readSync(input.fd, head, 0, length, 0));
}

/** Passes a range's lines to `chunker`, and reports the bytes that are read from disk. */
export async function readFileRange(
  range: FileRange,
  chunker: LineChunker,
  onBytesRead: (byteCount: number) => void = () => {},
): Promise<void> {
  const { compression } = range;
  if (compression) {
    chunker.begin(range.file, 0);
    for await (const chunk of decompressFile({ ...range, compression, chunkBytes: chunker.readBytes }, onBytesRead)) {
      chunker.pull(createBufferReader(chunk));
      releaseChunk(chunk);
    }
  } else readUncompressed(range, chunker, onBytesRead);
  chunker.end();
}

/**
 * Frees a decoder's output buffer once its last chunk is read. Otherwise V8 starts a full garbage collection for every
 * few megabytes of such buffers. A small buffer may be part of Node's shared pool.
 */
function releaseChunk({ buffer, byteOffset, length }: Buffer): void {
  if (buffer.byteLength > Buffer.poolSize && byteOffset + length === buffer.byteLength)
    (buffer as ArrayBuffer).transfer(0);
}

function openFile(file: string): Disposable & { fd: number } {
  const fd = openSync(file, 'r');
  return { fd, [Symbol.dispose]: () => closeSync(fd) };
}

function readUncompressed(range: FileRange, chunker: LineChunker, onBytesRead: (byteCount: number) => void): void {
  using input = openFile(range.file);
  const [start, end] = [range.start, range.end].map((offset) =>
    findLineStart(input.fd, range, offset, chunker.maxLineBytes),
  );
  const read = createRangeReader(input.fd, start, end);
  chunker.begin(range.file, start);
  chunker.pull((target, offset, maxBytes) => {
    const count = read(target, offset, maxBytes);
    onBytesRead(count);
    return count;
  });
}

/** The first offset at or after `position` where a line starts. */
function findLineStart(fd: number, { file, size }: FileRange, position: number, maxLineBytes: number): number {
  if (position === 0 || position === size) return position;
  let previous = 0;
  for (let offset = position - 1; offset < size; ) {
    if (offset - position > maxLineBytes + 1) throw createLineTooLongError(file, position, maxLineBytes);
    const count = createRangeReader(fd, offset, size)(scanBuffer, 0, scanBuffer.length);
    for (let i = 0; i < count; i++) {
      if (scanBuffer[i] === LF) return offset + i + 1;
      if (previous === CR) return offset + i;
      previous = scanBuffer[i];
    }
    offset += count;
  }
  return size;
}
