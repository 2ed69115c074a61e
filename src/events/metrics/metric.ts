import type { Cell } from '../../formats/csv/format.ts';
import type { TableDefinition } from '../../tables/definition.ts';
import type { EventBatch } from '../batch.ts';
import type { EventSettings } from '../model.ts';
import type { UserSummary } from './user-aggregator.ts';
import type { UserRowWriter } from './user-rows.ts';

/** Numbers sort by size and text bytewise. Each position of a metric's keys has one type. */
export type EntryKey = readonly (string | number)[];

/**
 * Some users' contribution to one key. Entries with equal keys are added element by element, in any order, and an
 * incremental run subtracts them again. So a key whose sums are all zero counts as absent.
 */
export type Entry = [key: EntryKey, sums: number[]];

/** Collects the contributions of some users to one table. It gets all events of each of them. */
export interface Fold {
  /** Kept events by user, then time, then behaviour, with `day` and `hour` filled. A user may span several batches. */
  addEvents?(events: EventBatch): void;
  /** The events' lines: each batch of events for their first lines, and then batches of any further ones. */
  addLines?(lines: EventBatch): void;
  /** Called after `addEvents` has had the user's last event. */
  addUser?(user: UserSummary): void;
  /** The users so far are complete, and their ids are about to become unavailable. */
  endUsers?(): void;
  /** Called once, after `endUsers`. */
  listEntries(): Iterable<Entry>;
  /** The memory in use, where it grows with the input. A fold that grows large is replaced by a new one. */
  getBytes?(): number;
}

export interface FoldContext {
  settings: EventSettings;
  /** By the codes in a batch's `name` column, in lower case. It grows as names appear. */
  eventNames: readonly string[];
  /** The id of a number in a batch's `user` column. A short integer stays a number. */
  getUserId(user: number): string | number;
  /** For a metric that has `userRows`. */
  rows: UserRowWriter;
}

export interface FinishContext {
  settings: EventSettings;
  /** All tasks' entries, added up and in the order of their keys. It can be iterated once. */
  entries: Iterable<Entry>;
  /** By local day: the revenue of anonymous rows that are otherwise valid, as `addMoney` keeps it. */
  unattributed: ReadonlyMap<number, number[]>;
}

interface MetricBase extends TableDefinition {
  /** Whether a run with these settings has the table. By default every run does. */
  appliesTo?(settings: EventSettings): boolean;
  createFold(context: FoldContext): Fold;
}

/** A table whose rows follow from sums over users. */
export interface SumMetric extends MetricBase {
  /** The rows. Where the definition's `order` lists columns, they are sorted afterwards. */
  finish(context: FinishContext): Iterable<Cell[]>;
}

/** A table whose rows the fold writes itself, leaving a placeholder for the cells that depend on other users. */
export interface UserRowMetric extends MetricBase {
  userRows: true;
  /** A function from a placeholder to the cells that replace it. */
  finish(context: FinishContext): (placeholder: string) => Cell[];
}

/** A table and the code that computes it: a sum of per-user contributions, followed by a finishing step. */
export type Metric = SumMetric | UserRowMetric;

/** The metrics that a run with these settings has. */
export function selectMetrics(metrics: readonly Metric[], settings: EventSettings): Metric[] {
  return metrics.filter((metric) => metric.appliesTo?.(settings) ?? true);
}
