import type { EventBatch } from './batch.ts';
import { type Conflicts, type FileRows, REJECTIONS, type Reason } from './model.ts';

const MAX_NAMES_PER_FILE = 20;
const MAX_SAMPLES_PER_REASON = 20;
const MAX_SAMPLES_PER_FILE = 5;
const MAX_SAMPLE_CHARACTERS = 500;
const MAX_CONFLICT_EXAMPLES = 5;
const MAX_DISTINCT_VALUES = 50;
const FILE_COUNTS = ['read', 'valid', 'irregular', ...REJECTIONS] as const;

/** A row that was not kept. Duplicates are found after the shuffle, and so have no file or position. */
export interface RowSample {
  reason: Reason;
  file?: string;
  /** The byte at which its line starts, after decompression. */
  position?: number;
  /** For a duplicate: a key of its user in the event store. */
  storeKey?: number;
  /** The mapped fields only. Empty where the line could not be split. */
  text: string;
}

export type StatisticsJson = ReturnType<RowStatistics['toJSON']>;

/** What one task, or a whole run, has learnt about its rows beyond the tables. */
export class RowStatistics {
  readonly files = new Map<string, FileRows>();
  readonly samples = new Map<Reason, RowSample[]>();
  readonly reasons: Partial<Record<Reason, number>> = {};
  /** By behaviour: the rows that are `malformed` or `bad_time`, the kept events, and their lines with a category. */
  readonly unreadableCounts: number[] = [];
  readonly keptCounts: number[] = [];
  readonly categoryLineCounts: number[] = [];
  /** By local day: the revenue of anonymous rows that are otherwise valid, as `addMoney` keeps it. */
  readonly unattributed = new Map<number, number[]>();
  /** The currencies of valid purchases and refunds. */
  readonly currencies = new Set<string>();
  /** The optional fields that some JSON record has, though the start of its file did not show them. Not merged. */
  readonly lateFields = new Set<string>();
  /** The examples name files by their `fileIndex`. */
  readonly conflicts: Conflicts = { rowCount: 0, examples: [] };
  userCount = 0;
  /** The earliest time that was too far after the run's start. A later run may find it valid. */
  earliestFutureTime?: number;

  getFileRows(file: string): FileRows {
    return this.files.getOrInsertComputed(file, () => {
      const zeros = Object.fromEntries(FILE_COUNTS.map((name) => [name, 0]));
      return { file, ...zeros, unknownWords: [] } as unknown as FileRows;
    });
  }

  /** Counts a row that is not kept. `describe` is called for the first few of each reason and file. */
  countRejection(reason: Reason, countInFile: number, describe: () => Omit<RowSample, 'reason'>): void {
    const count = (this.reasons[reason] ?? 0) + 1;
    this.reasons[reason] = count;
    if (count === 1 || countInFile <= MAX_SAMPLES_PER_FILE) this.#addSample({ reason, ...describe() });
  }

  countUnknownName({ unknownWords }: FileRows, name: string, rowCount: number): void {
    const entry = unknownWords.find(([known]) => known === name);
    if (entry) entry[1] += rowCount;
    else if (unknownWords.length < MAX_NAMES_PER_FILE) unknownWords.push([name, rowCount]);
  }

  addCurrency(currency: string): void {
    if (this.currencies.size < MAX_DISTINCT_VALUES) this.currencies.add(currency);
  }

  addConflicts({ rowCount, examples }: Conflicts): void {
    this.conflicts.rowCount += rowCount;
    this.conflicts.examples.push(...examples.slice(0, MAX_CONFLICT_EXAMPLES - this.conflicts.examples.length));
  }

  addFutureTime(seconds: number): void {
    this.earliestFutureTime = Math.min(this.earliestFutureTime ?? seconds, seconds);
  }

  /** Forgets all but `lateFields`. */
  clear(): void {
    for (const collection of [this.files, this.samples, this.unattributed, this.currencies]) collection.clear();
    for (const list of [this.unreadableCounts, this.keptCounts, this.categoryLineCounts]) list.length = 0;
    for (const reason of Object.keys(this.reasons)) delete this.reasons[reason as Reason];
    Object.assign(this.conflicts, { rowCount: 0, examples: [] });
    this.userCount = 0;
    this.earliestFutureTime = undefined;
  }

  /** Adds what `toJSON` returned. */
  merge(other: StatisticsJson): this {
    for (const part of other.files) {
      const rows = this.getFileRows(part.file);
      for (const name of FILE_COUNTS) rows[name] += part[name];
      for (const [name, rowCount] of part.unknownWords) this.countUnknownName(rows, name, rowCount);
    }
    for (const sample of other.samples) this.#addSample(sample);
    for (const [reason, count] of Object.entries(other.reasons) as [Reason, number][])
      this.reasons[reason] = (this.reasons[reason] ?? 0) + count;
    for (const name of ['unreadableCounts', 'keptCounts', 'categoryLineCounts'] as const)
      addSums(this[name], other[name]);
    for (const [day, sums] of other.unattributed) addSums(this.unattributed.getOrInsert(day, []), sums);
    for (const currency of other.currencies) this.addCurrency(currency);
    this.addConflicts(other.conflicts);
    this.userCount += other.userCount;
    if (other.earliestFutureTime !== undefined) this.addFutureTime(other.earliestFutureTime);
    return this;
  }

  toJSON() {
    const { reasons, unreadableCounts, keptCounts, categoryLineCounts, conflicts, userCount, earliestFutureTime } =
      this;
    return {
      ...{ reasons, unreadableCounts, keptCounts, categoryLineCounts, conflicts, userCount, earliestFutureTime },
      files: [...this.files.values()],
      samples: [...this.samples.values()].flat(),
      unattributed: [...this.unattributed],
      currencies: [...this.currencies],
    };
  }

  #addSample(sample: RowSample): void {
    const samples = this.samples.getOrInsert(sample.reason, []);
    if (samples.length < MAX_SAMPLES_PER_REASON)
      samples.push({ ...sample, text: sample.text.slice(0, MAX_SAMPLE_CHARACTERS).toWellFormed() });
  }
}

/** Adds `sums` to `totals` element by element. A missing element counts as 0. */
export function addSums(totals: number[], sums: ArrayLike<number>): number[] {
  for (let index = 0; index < sums.length; index++) totals[index] = (totals[index] ?? 0) + (sums[index] ?? 0);
  return totals;
}

/** Counts a batch's events in `counts`, by behaviour, apart from the behaviours before `first`. */
export function countBehaviors({ behavior, size }: EventBatch, counts: number[], first = 0): void {
  for (let row = 0; row < size; row++) if (behavior[row] >= first) counts[behavior[row]]++;
}
