import type { Measure } from './measure.ts';

/** A row of a suite's table: cells by column title. */
export type Row = Record<string, string>;

export interface SuiteContext {
  /** Input sizes in rows: those of `--rows`, else the suite's defaults. */
  sizes: number[];
  measure: Measure;
  /** Whether `--only` selects the row with this workload. */
  isSelected(workload: string): boolean;
}

/** The default export of `bench/NAME.suite.ts`. */
export interface Suite {
  title: string;
  sizes: number[];
  /** Yields a row only after comparing the measured commands' outputs. */
  run(bench: SuiteContext): AsyncIterable<Row>;
}
