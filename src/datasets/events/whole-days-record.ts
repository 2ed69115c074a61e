// The field `wholeDays` of `run.json`, by which the report and the dashboards compare the same periods.
import type { HistoryDefinition } from '../../pipeline/lake/history-definition.ts';
import type { RunRecord } from '../../pipeline/runs/record.ts';
import { formatDay } from '../../support/days.ts';

/** The first and last day that the input covers from start to end. `last` is before `first` if there is none. */
export type WholeDaysRecord = RunRecord & { wholeDays?: { first: string; last: string } };

/** The lake's table of each run's whole days. */
export const runDaysTable: HistoryDefinition = {
  name: 'run_days',
  types: { first_whole_day: 'date', last_whole_day: 'date' },
  getRows: ({ wholeDays }: WholeDaysRecord) =>
    wholeDays ? [{ first_whole_day: wholeDays.first, last_whole_day: wholeDays.last }] : [],
};

/** Finds the whole days of the event tables in a run's directory. Undefined if it has no events. */
export async function readWholeDays(directory: string, record: RunRecord): Promise<WholeDaysRecord['wholeDays']> {
  if (!record.dataSets.events) return undefined;
  const [{ ReportSource }, { findWholeDays }] = await Promise.all([
    import('./report/source.ts'),
    import('./report/whole-days.ts'),
  ]);
  try {
    const source = new ReportSource(directory, record);
    if (source.readRows('daily').length === 0) return undefined;
    const { first, last } = findWholeDays(source);
    return { first: formatDay(first), last: formatDay(last) };
  } catch (error) {
    // The tables of a run that did not pass may be malformed, and that run still needs its record.
    if (record.verdict === 'passed') throw error;
  }
}
