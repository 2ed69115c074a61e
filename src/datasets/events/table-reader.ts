import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { EVENT_TABLES } from '../../../jobs/behavior_tables/tables.ts';
import type { Accounting } from '../../events/model.ts';
import { readTableRows } from '../../pipeline/tables/read-rows.ts';
import type { TableRow } from '../../tables/definition.ts';
import { getTable } from '../../tables/lookup.ts';

export const ACCOUNTING_FILE = 'accounting.json';
export const REJECTED_FILE = 'rejected.csv';
export const INPUTS_FILE = 'inputs.json';
export const CHANGES_FILE = 'changes.json';

type Counts = Record<'pv' | 'cart' | 'fav' | 'buy', number>;

/** The static types of the columns that the checks and the report read. Any other table's rows are `TableRow`. */
interface KnownRows {
  daily: Counts & { day: string; dau: number; buyers: number };
  hourly: Counts & { hour: number };
  reach: { behavior: string; events: number; users: number; share_of_viewers: string };
  funnel: { step: string; users: number };
  categories: Counts & { category_id: string; conversion: string };
  retention: { cohort_day: string; day_offset: number; users: number };
  segments: { segment: string; users: number; avg_events: string; avg_buys: string };
  daily_events: { day: string; event: string; events: number; users: number };
  active_users: { day: string; dau: number; wau: number; mau: number; new_users: number };
  daily_sessions: { day: string; sessions: number; bounces: number; converted: number; total_seconds: number };
  cohorts: { period: string; cohort_start: string; period_offset: number; users: number; revenue: string };
  funnels: {
    funnel: string;
    breakdown: string;
    step_index: number;
    step: string;
    users: number;
    median_seconds: number | null;
  };
  breakdowns: { day: string; dimension: string; value: string; events: number; users: number; revenue: string };
  revenue: Record<'day' | 'gross' | 'refunds' | 'revenue' | 'average_order_value' | 'unattributed', string> & {
    orders: number;
  };
  category_revenue: Record<'day' | 'category_id' | 'quantity' | 'revenue', string>;
  products: Counts & Record<'item_id' | 'quantity' | 'revenue', string>;
  customers: Record<'user_id' | 'revenue' | 'first_buy_day' | 'last_buy_day' | 'segment', string> &
    Record<'orders' | 'r_score' | 'f_score' | 'm_score', number>;
}

export type Row<Name extends string> = Name extends keyof KnownRows ? KnownRows[Name] : TableRow;

/** Reads the event tables and the row accounting of one run's directory. It throws if a file is malformed. */
export class EventTableReader {
  readonly directory: string;
  readonly #cache = new Map<string, unknown>();

  constructor(directory: string) {
    this.directory = directory;
  }

  /** All rows of a table, cached. For a table that grows with the input, use `streamRows`. */
  readRows<Name extends string>(name: Name): Row<Name>[] {
    return this.#cache.getOrInsertComputed(name, () => this.streamRows(name).toArray()) as Row<Name>[];
  }

  streamRows<Name extends string>(name: Name): Generator<Row<Name>> {
    return readTableRows(this.directory, getTable(EVENT_TABLES, name)) as Generator<Row<Name>>;
  }

  get accounting(): Accounting {
    const read = () => JSON.parse(readFileSync(join(this.directory, ACCOUNTING_FILE), 'utf8'));
    return this.#cache.getOrInsertComputed(ACCOUNTING_FILE, read) as Accounting;
  }
}

/** The sum of a row's counts of the four behaviours. */
export function sumBehaviorCounts(row: Counts): number {
  return row.pv + row.cart + row.fav + row.buy;
}
