import { BATCH_ROWS } from '../batch.ts';
import { hasFiveColumnRows, type Layout } from '../layout/layout.ts';
import { JsonWalker } from './json-walker.ts';
import type { LineReader } from './line-reader.ts';
import type { RawRows } from './raw-rows.ts';
import type { RowFields } from './record-fields.ts';
import { type Lines, scanLines } from './scan.ts';
import { type JsonScanner, scanJsonLines } from './scan-json.ts';
import { scanShortLines } from './scan-short.ts';
import { inferShape, type RowShape } from './shape.ts';
import type { TimeReader } from './time.ts';

/** After this many consecutive lines that do not have the shape, it is inferred again. */
const MAX_SHAPE_MISSES = 16;

/** One file's shortcuts past the plain reader, the fastest first. They learn from the lines that it reads. */
export class Scanners {
  readonly #lineReader: LineReader;
  readonly #times: TimeReader;
  readonly #slots: number[];
  readonly #isScannable: boolean;
  readonly #mayHaveShortLines: boolean;
  #shape?: RowShape;
  #json?: JsonScanner & { paths: Layout['paths'] };
  #missCount = 0;
  #tookShortLines = false;

  constructor(lineReader: LineReader, times: TimeReader, slots: number[]) {
    const { layout } = lineReader;
    const { format, paths, constants, hasTransform, adapter } = layout;
    this.#lineReader = lineReader;
    this.#times = times;
    this.#slots = slots;
    this.#isScannable = !hasTransform && !adapter && (format === 'json' || !paths) && constants.date === undefined;
    this.#mayHaveShortLines = hasFiveColumnRows(layout) && !times.hasPattern;
  }

  /** Adds ordinary lines to `rows`, and returns where it stopped. */
  scan(lines: Lines, from: number, rows: RawRows): number {
    const next = this.#shape ? this.#scanShape(this.#shape, lines, from, rows) : from;
    if (next > from) this.#missCount = 0;
    if (next > from || !this.#json) return next;
    return scanJsonLines(lines, from, this.#shape ? from + 1 : lines.end, this.#json, rows);
  }

  /** Takes note of a well-formed line that no scanner read. */
  learn(line: string, { values }: RowFields): void {
    if (!this.#isScannable) return;
    const { layout } = this.#lineReader;
    const { paths } = layout;
    const hasDate = values.date !== undefined;
    if (paths && paths !== this.#json?.paths)
      this.#json = { paths, walker: new JsonWalker(layout), slots: this.#slots, hasDate, times: this.#times };
    if (this.#missCount++ % MAX_SHAPE_MISSES === (this.#shape ? MAX_SHAPE_MISSES - 1 : 0))
      this.#shape = inferShape(line, layout, !hasDate && this.#times.isPlainTime(values.time ?? ''));
  }

  #scanShape(shape: RowShape, lines: Lines, from: number, rows: RawRows): number {
    const next = this.#mayHaveShortLines ? scanShortLines(lines, from, rows) : from;
    const followsShortLines = this.#tookShortLines;
    this.#tookShortLines = next > from;
    if (next > from) return next;
    // Each id takes at most one word more than its bytes.
    rows.texts.reserve(((lines.end - from) >> 2) + this.#slots.length * BATCH_ROWS + 1);
    return scanLines(lines, from, followsShortLines ? from + 1 : lines.end, shape, this.#times, rows);
  }
}
