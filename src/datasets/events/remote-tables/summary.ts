// What the report and the next run read of a per-user table. It is stored in a remote table's descriptor, and has no id.

import { join } from 'node:path';
import { addSums } from '../../../events/row-statistics.ts';
import { type RemoteTable, readRemoteTable } from '../../../pipeline/tables/remote-table.ts';
import { parseCents } from '../../../report/format.ts';

/** Every time zone's hours start at a multiple of this. */
const PERIOD_SECONDS = 900;

export interface TableSummary {
  rowCount: number;
  /** Of `users`: by quarter of an hour, the oldest `first_ts` and the newest `last_ts` in it. */
  firstTimes: Record<number, number>;
  lastTimes: Record<number, number>;
  /** Of `customers`: each segment's revenue in cents, and its orders. */
  sumsBySegment: Record<string, number[]>;
}

/** The summary of the table `name` in a run's directory, if that table is in HDFS. */
export function readTableSummary(directory: string, name: 'users' | 'customers'): TableSummary | undefined {
  return readRemoteTable<RemoteTable & TableSummary>(join(directory, `${name}.csv`));
}

/** Collects the summary of the table whose CSV file would be `file`. */
export class TableSummarizer {
  readonly summary: TableSummary = { rowCount: 0, firstTimes: {}, lastTimes: {}, sumsBySegment: {} };
  readonly #file: string;

  constructor(file: string) {
    this.#file = file;
  }

  addRow(getCell: (column: string) => string): void {
    this.summary.rowCount++;
    if (this.#file === 'customers.csv')
      this.#addSegmentSums(getCell('segment'), [parseCents(getCell('revenue')), Number(getCell('orders'))]);
    if (this.#file !== 'users.csv') return;
    addTime(this.summary.firstTimes, Number(getCell('first_ts')), Math.min);
    addTime(this.summary.lastTimes, Number(getCell('last_ts')), Math.max);
  }

  /** Adds the summary of other rows. */
  addSummary({ rowCount, firstTimes, lastTimes, sumsBySegment }: TableSummary): void {
    this.summary.rowCount += rowCount;
    for (const time of Object.values(firstTimes)) addTime(this.summary.firstTimes, time, Math.min);
    for (const time of Object.values(lastTimes)) addTime(this.summary.lastTimes, time, Math.max);
    for (const [segment, sums] of Object.entries(sumsBySegment)) this.#addSegmentSums(segment, sums);
  }

  #addSegmentSums(segment: string, sums: number[]): void {
    this.summary.sumsBySegment[segment] ??= [];
    addSums(this.summary.sumsBySegment[segment], sums);
  }
}

function addTime(times: Record<number, number>, time: number, choose: typeof Math.min): void {
  const period = Math.floor(time / PERIOD_SECONDS);
  times[period] = choose(times[period] ?? time, time);
}
