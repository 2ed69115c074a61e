import { closeSync, openSync, readSync } from 'node:fs';
import { LF, QUOTE } from '../../formats/bytes/ascii.ts';
import { ByteBuilder } from '../../formats/bytes/byte-builder.ts';
import { writeAll } from '../../formats/bytes/descriptor.ts';

const READ_BYTES = 1 << 20;
const FILTER_BITS = 22;
/** A row's hash covers this many bytes at its start, where its user's id is. */
const HASHED_BYTES = 20;

/**
 * Copies the rows in files of a `UserRowWriter` to `outputFile`, less those in `subtractedFiles`. Throws if one of those
 * is not found, since the metric then gives other rows for the same events.
 */
export function subtractRows(
  rowFiles: readonly string[],
  subtractedFiles: readonly string[],
  outputFile: string,
): void {
  const counts = new Map<string, number>();
  // Most rows stay. This filter saves making strings of them.
  const filter = new Uint8Array(1 << FILTER_BITS);
  for (const { bytes, rowEnds } of subtractedFiles.values().flatMap(readRowBlocks)) {
    for (let index = 0, start = 0; index < rowEnds.length; start = rowEnds[index++]) {
      const row = bytes.toString('latin1', start, rowEnds[index]);
      counts.set(row, (counts.get(row) ?? 0) + 1);
      filter[hashRow(bytes, start, rowEnds[index])] = 1;
    }
  }
  const takeRow = (row: string): boolean => {
    const count = counts.get(row) ?? 0;
    if (count > 1) counts.set(row, count - 1);
    else counts.delete(row);
    return count > 0;
  };

  using cleanUp = new DisposableStack();
  const output = cleanUp.adopt(openSync(outputFile, 'w'), closeSync);
  for (const { bytes, rowEnds } of rowFiles.values().flatMap(readRowBlocks)) {
    let [keptEnd, runStart] = [0, 0];
    for (let index = 0, start = 0; index < rowEnds.length; start = rowEnds[index++]) {
      const end = rowEnds[index];
      if (filter[hashRow(bytes, start, end)] === 0 || !takeRow(bytes.toString('latin1', start, end))) continue;
      keptEnd += bytes.copy(bytes, keptEnd, runStart, start);
      runStart = end;
    }
    writeAll(output, bytes.subarray(0, keptEnd + bytes.copy(bytes, keptEnd, runStart)));
  }
  if (counts.size > 0) throw new Error('A metric gave other rows for the same events than in an earlier run.');
}

/** A file's rows in blocks, which may be overwritten. A line end inside quotes ends no row. */
function* readRowBlocks(file: string): Generator<{ bytes: Buffer; rowEnds: number[] }> {
  using cleanUp = new DisposableStack();
  const input = cleanUp.adopt(openSync(file, 'r'), closeSync);
  const buffer = new ByteBuilder();
  for (let count = 1; count > 0; ) {
    buffer.reserve(READ_BYTES);
    count = readSync(input, buffer.bytes, buffer.length, READ_BYTES, null);
    buffer.length += count;
    const rowEnds = findRowEnds(buffer.getContent());
    const end = rowEnds.at(-1) ?? 0;
    yield { bytes: buffer.bytes.subarray(0, end), rowEnds };
    buffer.length = buffer.bytes.copy(buffer.bytes, 0, end, buffer.length);
  }
}

function findRowEnds(bytes: Buffer): number[] {
  const rowEnds: number[] = [];
  let isQuoted = false;
  let quote = bytes.indexOf(QUOTE);
  for (let end = bytes.indexOf(LF); end >= 0; end = bytes.indexOf(LF, end + 1)) {
    for (; quote >= 0 && quote < end; quote = bytes.indexOf(QUOTE, quote + 1)) isQuoted = !isQuoted;
    if (!isQuoted) rowEnds.push(end + 1);
  }
  return rowEnds;
}

function hashRow(bytes: Buffer, start: number, end: number): number {
  let hash = end - start;
  for (let offset = start, last = Math.min(end, start + HASHED_BYTES); offset < last; offset++)
    hash = Math.imul(hash ^ bytes[offset], 0x9e3779b1);
  return hash >>> (32 - FILTER_BITS);
}
