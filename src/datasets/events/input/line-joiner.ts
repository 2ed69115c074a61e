import { type DelimitedLayout, LINE_END_SUBSTITUTES } from '../../../events/layout/layout.ts';
import { splitLine } from '../../../events/layout/split-line.ts';
import { MAX_LINE_BYTES } from '../../../mapreduce/step.ts';

/** A row may span this many lines. Past that, its quote is taken for a stray one. */
const MAX_LINES = 200;

/** Substitutes the line ends inside quotes. Lines are joined only into a row of the right width, so a stray quote costs one line. */
export class LineJoiner {
  hasJoined = false;
  readonly #layout: DelimitedLayout;
  #pending: string[] = [];
  #pendingBytes = 0;

  constructor(layout: DelimitedLayout) {
    this.#layout = layout;
  }

  /** Takes a line with its end, and returns the text that is final. */
  add(line: string): string {
    const hasQuote = line.includes('"');
    if (this.#pending.length === 0 && (!hasQuote || this.#split(line))) return line;
    this.#pending.push(line);
    this.#pendingBytes += line.length;
    if (this.#pending.length > MAX_LINES || this.#pendingBytes > MAX_LINE_BYTES) return this.#releaseFirstLine();
    if (!hasQuote) return '';
    const earlierLines = this.#pending.slice(0, -1).join('');
    const row = earlierLines.replace(/[\r\n]/g, (lineEnd) => LINE_END_SUBSTITUTES[lineEnd]) + line;
    const cells = this.#split(row);
    if (!cells) return '';
    if (cells.length !== this.#layout.width || cells.some((cell) => isClosedEarly(cell, row)))
      return this.#releaseFirstLine();
    this.#takePending();
    this.hasJoined = true;
    return row;
  }

  finish(): string {
    let text = '';
    while (this.#pending.length > 0) text += this.#releaseFirstLine();
    return text;
  }

  /** Returns the first pending line as it is, and adds the others again. */
  #releaseFirstLine(): string {
    const [first, ...others] = this.#takePending();
    return first + others.map((line) => this.add(line)).join('');
  }

  #takePending(): string[] {
    this.#pendingBytes = 0;
    return this.#pending.splice(0);
  }

  #split(line: string): string[] | undefined {
    return splitLine(line.replace(/\r?\n$|\r$/, ''), this.#layout.separator, this.#layout.width);
  }
}

/** Whether a joined cell's quote closes before its end. Such a cell is not unquoted, so `row` has it verbatim. */
function isClosedEarly(cell: string, row: string): boolean {
  const isJoined = Object.values(LINE_END_SUBSTITUTES).some((substitute) => cell.includes(substitute));
  return isJoined && /^"[^"]+".*[^"]$/s.test(cell) && row.includes(cell);
}
