import { closeSync, openSync, readSync } from 'node:fs';
import { compareByteRanges } from '../../formats/bytes/ascii.ts';
import { readLines } from '../../formats/bytes/read-lines.ts';
import { decodeRecord } from '../group/records.ts';
import { EntryReader } from './entry-codec.ts';
import { RUN_START } from './entry-writer.ts';

/** Entries in the order of their keys. */
export interface EntryCursor {
  /** Moves to the next entry, and returns the run whose current entry it is. */
  advance(): EntryRun | undefined;
}

/** One sorted run of an entry file. */
export class EntryRun extends EntryReader implements EntryCursor {
  /** -1 where the entries are subtracted. */
  readonly sign: 1 | -1;
  /** Where each line starts in the file, and where the last ends. */
  readonly offsets: number[];
  readonly #file: string;
  #lineIndex = 0;

  constructor(file: string, start: number, sign: 1 | -1) {
    super();
    this.#file = file;
    this.offsets = [start];
    this.sign = sign;
  }

  advance(): EntryRun | undefined {
    while (!this.next()) {
      if (this.#lineIndex === this.offsets.length - 1) return undefined;
      this.#readLine(this.offsets[this.#lineIndex++], this.offsets[this.#lineIndex]);
    }
    return this;
  }

  /** The file is not kept open, since there may be thousands. */
  #readLine(start: number, end: number): void {
    using cleanUp = new DisposableStack();
    const line = Buffer.allocUnsafe(end - start);
    const length = readSync(cleanUp.adopt(openSync(this.#file, 'r'), closeSync), line, 0, line.length, start);
    if (decodeRecord(line.subarray(0, length), 0, (_, content) => this.open(content)) !== line.length)
      throw new Error(`The entries at byte ${start} of ${this.#file} are incomplete, so they have no checksum.`);
  }
}

/** Finds the runs of an entry file. */
export function listRuns(file: string, sign: 1 | -1): EntryRun[] {
  const runs: EntryRun[] = [];
  let offset = 0;
  for (const line of readLines(file)) {
    if (offset === 0 || line.startsWith(`${RUN_START} `)) runs.push(new EntryRun(file, offset, sign));
    // A line is ASCII.
    offset += line.length + 1;
    runs[runs.length - 1].offsets.push(offset);
  }
  return runs;
}

/** Merges pairs of runs, then pairs of those, so that an entry passes through a logarithmic number of comparisons. */
export function mergeRuns(runs: EntryRun[]): EntryCursor {
  if (runs.length <= 1) return runs[0] ?? { advance: () => undefined };
  const middle = runs.length >> 1;
  return new MergedPair(mergeRuns(runs.slice(0, middle)), mergeRuns(runs.slice(middle)));
}

class MergedPair implements EntryCursor {
  readonly #left: EntryCursor;
  readonly #right: EntryCursor;
  #leftRun?: EntryRun;
  #rightRun?: EntryRun;
  #tookLeft = true;

  constructor(left: EntryCursor, right: EntryCursor) {
    this.#left = left;
    this.#right = right;
    this.#rightRun = right.advance();
  }

  advance(): EntryRun | undefined {
    if (this.#tookLeft) this.#leftRun = this.#left.advance();
    else this.#rightRun = this.#right.advance();
    const a = this.#leftRun;
    const b = this.#rightRun;
    this.#tookLeft =
      !b || (a !== undefined && compareByteRanges(a.bytes, a.keyStart, a.keyEnd, b.bytes, b.keyStart, b.keyEnd) <= 0);
    return this.#tookLeft ? a : b;
  }
}
