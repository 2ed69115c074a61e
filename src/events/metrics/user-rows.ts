import { COMMA, LF } from '../../formats/bytes/ascii.ts';
import { LineBuffer } from '../../formats/bytes/line-buffer.ts';
import { type Cell, formatCsvCell, formatCsvLine } from '../../formats/csv/format.ts';

/** Starts a placeholder, which the line's end ends. UTF-8 never uses this byte. */
const PLACEHOLDER = 0xff;
const MAX_CACHED_PLACEHOLDERS = 1 << 16;

/** Writes the CSV rows of a table that has rows for each user. */
export class UserRowWriter {
  readonly #lines: LineBuffer;

  constructor(onLines: (lines: Uint8Array) => void) {
    this.#lines = new LineBuffer(onLines);
  }

  /** Starts a row with its first cell. A number is a short id. */
  startRow(id: string | number): void {
    if (typeof id === 'number') this.#lines.digits(id);
    else this.#lines.text(formatCsvCell(id));
  }

  /** Adds an integer that is not negative. */
  addCount(count: number): void {
    this.#lines.integer(COMMA, count);
  }

  /** Adds cells that `formatCells` made. */
  addCells(cells: string): void {
    this.#lines.text(cells);
  }

  /** Ends the row. `placeholder`, an integer and perhaps ASCII text, is resolved to its last cells by the finishing step. */
  endRow(placeholder?: number, suffix?: string): void {
    if (placeholder !== undefined) this.#lines.integer(PLACEHOLDER, placeholder);
    if (suffix !== undefined) this.#lines.text(suffix);
    this.#lines.endLine();
  }

  flush(): void {
    this.#lines.flush();
  }
}

/** Cells to follow others in a row. */
export function formatCells(cells: readonly Cell[]): string {
  return formatCsvLine(['', ...cells]).slice(0, -1);
}

/** A function that copies whole lines of a `UserRowWriter` to `output`, and resolves their placeholders. */
export function createPlaceholderResolver(
  resolve: (placeholder: string) => Cell[],
  output: LineBuffer,
): (lines: Buffer) => void {
  const cache = new Map<string, string>();
  return (lines) => {
    for (let start = output.copyUntil(lines, 0, PLACEHOLDER); start < lines.length; ) {
      let end = start + 1;
      while (end < lines.length && lines[end] !== LF) end++;
      if (cache.size > MAX_CACHED_PLACEHOLDERS) cache.clear();
      output.text(
        cache.getOrInsertComputed(lines.toString('latin1', start + 1, end), (text) => formatCells(resolve(text))),
      );
      output.endLine();
      start = output.copyUntil(lines, end + 1, PLACEHOLDER);
    }
    output.flush();
  };
}
