// The rows of a remote table: one JSON object a line, with each cell as a string. Spark writes its tables in this form too.
import { parseJsonObject } from '../../../events/layout/split-line.ts';
import type { Block, Emit } from '../../../mapreduce/step.ts';
import { hashKeyCells } from '../../../pipeline/tables/row-keys.ts';

/** This limits the number of reducers that have work. One bucket's rows must fit in a task's memory. */
const BUCKET_COUNT = 4096;
const MAX_BUFFERED_CHARACTERS = 8 << 20;

/** Formats a row as a line. With more or fewer cells than `columns`, the result is a line that `parseRow` rejects. */
export function formatRow(columns: readonly string[], cells: readonly string[]): string {
  const record = Object.fromEntries(columns.map((column, index) => [column, cells[index]]));
  return `${JSON.stringify(cells.length === columns.length ? record : cells)}\n`;
}

/** The cells of a line in the order of `columns`, or undefined unless it has exactly those columns. */
export function parseRow(columns: readonly string[], line: string): string[] | undefined {
  const record = parseJsonObject(line);
  if (!record || Object.keys(record).length !== columns.length) return undefined;
  const cells = columns.map((column) => record[column]);
  return cells.every((cell) => typeof cell === 'string') ? cells : undefined;
}

/** The lines of a block or of a shuffled value, without their ends. */
export function splitLines({ bytes }: Pick<Block, 'bytes'>): string[] {
  const lines = bytes.toString().split('\n');
  if (lines.at(-1) === '') lines.pop();
  return lines;
}

/** Shuffles rows in batches, so that rows with equal keys reach the same call of `reduce`. */
export class BucketWriter {
  readonly #emit: Emit;
  readonly #keyIndexes: number[];
  readonly #buckets = new Map<number, string>();
  #characterCount = 0;

  constructor(emit: Emit, columns: readonly string[], key: readonly string[]) {
    this.#emit = emit;
    this.#keyIndexes = key.map((column) => columns.indexOf(column));
  }

  /** Adds `text`, which ends in a line end, to the bucket of the row `cells`. */
  add(cells: readonly string[], text: string): void {
    const bucket = hashKeyCells(cells, this.#keyIndexes) % BUCKET_COUNT;
    this.#buckets.set(bucket, (this.#buckets.get(bucket) ?? '') + text);
    this.#characterCount += text.length;
    if (this.#characterCount > MAX_BUFFERED_CHARACTERS) this.flush();
  }

  flush(): void {
    for (const [bucket, text] of this.#buckets) this.#emit(String(bucket), text);
    this.#buckets.clear();
    this.#characterCount = 0;
  }
}
