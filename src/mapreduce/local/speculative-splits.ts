// Speculative splitting of CSV files. A split starts at a line, on the assumption that this is not inside a quoted cell.
// The mapper of the range before it fails if that is false, and the step is then repeated on whole files.
import { type FileRange, readHead } from '../blocks/file-range.ts';

/** The first line of each file that is split speculatively, as Latin-1, by the file's name. */
export type FileHeaders = Record<string, string>;

const HEAD_BYTES = 256 << 10;
const BLANK_LINE = /^(?:\xef\xbb\xbf)?$/;

/** Reads the headers of the local files that exceed `splitBytes`, except those that have multi-line cells near the start. */
export function readFileHeaders(files: readonly FileRange[], splitBytes: number): FileHeaders {
  const headers: FileHeaders = {};
  for (const { file, size, compression } of files) {
    if (compression || size <= splitBytes) continue;
    const header = findHeader(readHead(file, HEAD_BYTES));
    if (header !== undefined) headers[file] = header;
  }
  return headers;
}

/** The first line of a file that starts with `head`, unless it is blank or there are multi-line cells near the start. */
export function findHeader(head: Buffer): string | undefined {
  const lines = head
    .toString('latin1', 0, HEAD_BYTES)
    .split(/[\r\n]/)
    .slice(0, -1);
  return lines.length > 0 && !BLANK_LINE.test(lines[0]) && !lines.some(hasOpenQuote) ? lines[0] : undefined;
}

/**
 * Runs a step with its optimizations if it has any, and again without them if that fails. Every error counts, since a
 * wrong split can cause any.
 */
export async function runSpeculatively<Result>(
  runOptimized: (() => Promise<Result>) | undefined,
  runPlain: () => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  try {
    if (runOptimized) return await runOptimized();
  } catch (error) {
    if (signal?.aborted) throw error;
  }
  return runPlain();
}

function hasOpenQuote(line: string): boolean {
  return line.includes('"') && line.split('"').length % 2 === 0;
}
