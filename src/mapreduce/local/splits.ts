import { type FileRange, readHead } from '../blocks/file-range.ts';
import type { Step } from '../step.ts';

/** A mapper's unit of work: part of a large file, or many small files. */
export type Split = FileRange[];

const COMPRESSION_RATIO = 5;
/** The size of the head that `Step.wholeFiles` receives. */
export const HEAD_BYTES = 1 << 20;
/** Opening a file costs about as much as mapping this many bytes. */
const OPEN_BYTES = 2048;

/** Estimates a range's size after decompression. */
export function estimateTextBytes({ compression, start, end }: FileRange): number {
  return (end - start) * (compression ? COMPRESSION_RATIO : 1) + OPEN_BYTES;
}

/** Divides and combines files into splits of about `splitBytes`, in input order. The keys of `splittableFiles` override `wholeFiles`. */
export function planSplits(
  files: readonly FileRange[],
  splitBytes: number,
  wholeFiles: Step['wholeFiles'],
  splittableFiles: Record<string, unknown> = {},
): Split[] {
  const splits: Split[] = [];
  let remainingBytes = 0;
  for (const range of files.flatMap((file) =>
    splitFile(file, splitBytes, !Object.hasOwn(splittableFiles, file.file) && wholeFiles),
  )) {
    if (estimateTextBytes(range) > remainingBytes) {
      splits.push([]);
      remainingBytes = splitBytes;
    }
    splits[splits.length - 1].push(range);
    remainingBytes -= estimateTextBytes(range);
  }
  return splits;
}

function splitFile(file: FileRange, splitBytes: number, wholeFiles: Step['wholeFiles']): FileRange[] {
  if (file.compression) return [file];
  const count = Math.ceil(file.size / splitBytes);
  if (count > 1 && (typeof wholeFiles === 'function' ? wholeFiles(readHead(file.file, HEAD_BYTES)) : wholeFiles))
    return [file];
  return Array.from({ length: count }, (_, i) => ({
    ...file,
    start: i * splitBytes,
    end: Math.min((i + 1) * splitBytes, file.size),
  }));
}
