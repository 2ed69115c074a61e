import { closeSync, existsSync, openSync, readSync } from 'node:fs';
import { CR, LF } from '../../../formats/bytes/ascii.ts';
import { getWholeFileRange } from '../../../mapreduce/blocks/file-range.ts';
import { MAX_LINE_BYTES } from '../../../mapreduce/step.ts';
import type { ReadRange } from '../../../storage/remote-files.ts';
import type { InputFile } from '../input/plan.ts';
import { getFileRange, readBlocks } from '../input/read-blocks.ts';

/** Whether a file's last byte is a line end. It is undefined unless `path` is the input's own, uncompressed text. */
export function hasFinalLineEnd({ path, bytes, remote }: InputFile): boolean | undefined {
  if (remote) return remote.hasFinalLineEnd;
  if (!existsSync(path)) return undefined;
  const { size, compression } = getWholeFileRange(path);
  return compression || size !== bytes ? undefined : getUnterminatedLine(readTail(path, size, 1)).length === 0;
}

/** The bytes after a file's last line end. A compressed file is read to its end. */
export async function readUnterminatedLine(file: InputFile, readRange: ReadRange): Promise<Buffer> {
  const { size, compression } = getFileRange(file);
  if (!compression && file.remote)
    return getUnterminatedLine(await readRange(file.path, Math.max(0, size - MAX_LINE_BYTES), size));
  if (!compression) return getUnterminatedLine(readTail(file.path, size, MAX_LINE_BYTES));
  let line = Buffer.alloc(0);
  await readBlocks(
    file,
    ({ bytes }) => {
      line = Buffer.from(getUnterminatedLine(bytes));
      return true;
    },
    { readRange },
  );
  return line;
}

function getUnterminatedLine(bytes: Buffer): Buffer {
  return bytes.subarray(bytes.findLastIndex((byte) => byte === LF || byte === CR) + 1);
}

function readTail(path: string, size: number, maxBytes: number): Buffer {
  using cleanUp = new DisposableStack();
  const tail = Buffer.allocUnsafe(Math.min(size, maxBytes));
  const descriptor = cleanUp.adopt(openSync(path, 'r'), closeSync);
  return tail.subarray(0, readSync(descriptor, tail, 0, tail.length, size - tail.length));
}
