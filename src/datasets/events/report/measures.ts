import { parseCents } from '../../../report/format.ts';
import { parseDay } from '../../../support/days.ts';
import type { TableRow } from '../../../tables/definition.ts';
import type { ReportSource } from './source.ts';
import type { DayRange } from './whole-days.ts';

/** The columns that the report reads from each table that has one row for each day. */
const COLUMNS = {
  daily: ['dau', 'pv', 'cart', 'fav', 'buy', 'buyers'],
  active_users: ['wau', 'mau', 'new_users'],
  daily_sessions: ['sessions', 'converted'],
  revenue: ['orders', 'gross', 'refunds', 'revenue'],
} as const;
const MONEY_COLUMNS: readonly string[] = ['gross', 'refunds', 'revenue'];

export type Measure = (typeof COLUMNS)[keyof typeof COLUMNS][number];

/** The daily tables' columns, by day. Money is in cents. */
export class DailyMeasures {
  readonly #columns = new Map<Measure, Map<number, number>>();

  constructor(source: ReportSource) {
    for (const [table, measures] of Object.entries(COLUMNS).filter(([name]) => source.hasTable(name))) {
      const rows = source.readRows(table) as TableRow[];
      const days = rows.map((row) => parseDay(String(row.day)));
      for (const measure of measures) {
        const parseCell = MONEY_COLUMNS.includes(measure) ? parseCents : Number;
        this.#columns.set(measure, new Map(rows.map((row, index) => [days[index], parseCell(row[measure])])));
      }
    }
  }

  /** Whether the measure is other than 0 on any day. */
  has(measure: Measure): boolean {
    return this.#columns.get(measure)?.values().some(Boolean) ?? false;
  }

  /** Undefined where the measure's table has no row for the day. */
  get(measure: Measure, day: number): number | undefined {
    return this.#columns.get(measure)?.get(day);
  }

  sum(measure: Measure, { first, last }: DayRange): number {
    let total = 0;
    for (let day = first; day <= last; day++) total += this.get(measure, day) ?? 0;
    return total;
  }

  /** The mean for each day of the range. */
  average(measure: Measure, range: DayRange): number {
    return this.sum(measure, range) / (range.last - range.first + 1);
  }
}
