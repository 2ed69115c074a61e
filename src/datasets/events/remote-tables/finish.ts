import { join } from 'node:path';
import { copyEntries, mergeEntries } from '../../../events/metrics/entry-files.ts';
import type { MetricParts } from '../../../events/metrics/finish-table.ts';
import type { FinishOptions } from './jobs/finish-rows.ts';
import { runTableJob, type TableJobRun } from './run-job.ts';
import { TableSummarizer, type TableSummary } from './summary.ts';

/** Does what `finishTable` does for per-user rows, as a job. `file` is the path that the CSV file would have. */
export async function finishRows(
  file: string,
  parts: MetricParts,
  run: TableJobRun,
): Promise<{ parts: string[]; summary: TableSummary }> {
  const entries = join(run.scratch, `entries-${crypto.randomUUID()}`);
  copyEntries(mergeEntries(parts), entries).forEach(() => {});
  const options = { file, settings: parts.settings, unattributed: [...parts.unattributed] };
  const output = await runTableJob<FinishOptions, TableSummary>(
    { name: 'finish-rows', options, inputs: parts.rowFiles, sideFiles: { entries } },
    run,
  );
  const summarizer = new TableSummarizer(file);
  for (const summary of output.results) summarizer.addSummary(summary);
  return { parts: output.parts, summary: summarizer.summary };
}
