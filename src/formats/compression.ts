import { createReadStream } from 'node:fs';
import { Readable } from 'node:stream';
import { getErrorCode, getErrorMessage, InputError } from '../support/errors.ts';

/** The compression formats that are read transparently. */
export type Compression = 'gzip' | 'zstd';

/** How many leading bytes `detectCompression` needs. */
export const MAGIC_BYTES = 4;

const GZIP_MAGIC = 0x1f8b;
const ZSTD_MAGIC = 0xfd2fb528;
/** A zstd file may start with a skippable frame, whose magic number has four free bits. */
const ZSTD_SKIPPABLE_MAGIC = 0x184d2a5;
const CHUNK_BYTES = 512 << 10;

/** Identifies a file's compression from its first bytes. */
export function detectCompression(head: Buffer): Compression | undefined {
  if (head.length >= 2 && head.readUInt16BE() === GZIP_MAGIC) return 'gzip';
  const magic = head.length >= MAGIC_BYTES ? head.readUInt32LE() : 0;
  return magic === ZSTD_MAGIC || magic >>> 4 === ZSTD_SKIPPABLE_MAGIC ? 'zstd' : undefined;
}

export interface CompressedFile {
  /** The maximum size of a decompressed chunk. A small one suits a caller that stops early. */
  chunkBytes?: number;
  file: string;
  size: number;
  compression: Compression;
  /** Streams the bytes from `start` of a file that is not local. */
  open?(start: number): AsyncIterable<Buffer>;
}

/**
 * Yields the content of all of a file's members, skipping zero padding between them, and reports the compressed bytes
 * that were read. Decompression runs on Node's thread pool.
 */
export async function* decompressFile(
  input: CompressedFile,
  onBytesRead: (byteCount: number) => void = () => {},
): AsyncGenerator<Buffer> {
  // Node's decoders stop without an error at the first byte that starts no member.
  for (let offset = 0; offset < input.size; offset = await skipPadding(input, offset)) {
    offset += yield* decompressMembers(input, offset, onBytesRead);
  }
}

/** Decompresses consecutive members from `start`, and returns their compressed size. */
async function* decompressMembers(
  input: CompressedFile,
  start: number,
  onBytesRead: (byteCount: number) => void,
): AsyncGenerator<Buffer, number> {
  const { file, size, compression, chunkBytes = CHUNK_BYTES } = input;
  const { createGunzip, createZstdDecompress } = await import('node:zlib');
  const createDecoder = compression === 'gzip' ? createGunzip : createZstdDecompress;
  const decoder = createDecoder({ chunkSize: Math.min(size * 8 + 64, chunkBytes) });
  const source = openSource(input, start);
  const feedDecoder = async (): Promise<void> => {
    for await (const chunk of source) {
      const before = decoder.bytesWritten;
      await new Promise((resolve) => decoder.write(chunk, resolve));
      onBytesRead(decoder.bytesWritten - before);
      if (decoder.bytesWritten - before < chunk.length) break;
    }
    decoder.end();
  };
  feedDecoder().catch((error) => decoder.destroy(error));
  try {
    yield* decoder;
  } catch (error) {
    if (!/^Z(STD)?_/.test(getErrorCode(error) ?? '')) throw error;
    throw new InputError(`${file} is a damaged ${compression} file: ${getErrorMessage(error)}`);
  } finally {
    source.destroy();
  }
  if (decoder.bytesWritten === 0) throw new InputError(`${file} has no ${compression} member at byte ${start}.`);
  return decoder.bytesWritten;
}

function openSource({ file, size, open, chunkBytes = CHUNK_BYTES }: CompressedFile, start: number): Readable {
  return open
    ? Readable.from(open(start))
    : createReadStream(file, { start, highWaterMark: Math.min(size, chunkBytes) });
}

/** The offset of the first byte from `start` that is not zero, or the file's size. */
async function skipPadding(input: CompressedFile, start: number): Promise<number> {
  const { size } = input;
  if (start >= size) return size;
  let offset = start;
  for await (const chunk of openSource(input, start) as AsyncIterable<Buffer>) {
    const index = chunk.findIndex((byte) => byte !== 0);
    if (index >= 0) return offset + index;
    offset += chunk.length;
  }
  return size;
}
