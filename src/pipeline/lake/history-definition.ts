import type { RunRecord } from '../runs/record.ts';

/** A lake table that is derived from run records. Each row also gets the columns `run_id` and `started`. */
export interface HistoryDefinition {
  name: string;
  /** The SQL type of each column. */
  types: Record<string, string>;
  getRows(record: RunRecord): object[];
}
