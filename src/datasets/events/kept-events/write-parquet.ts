import { mkdtempDisposable, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { openDuckDb } from '../../../engines/duckdb/database.ts';
import { escapeGlob } from '../../../formats/parquet.ts';
import { getBuiltInJobBundle } from '../../../mapreduce/built-in.ts';
import { MAIN_OUTPUT } from '../../../mapreduce/step.ts';
import { createAccounting } from '../compute/accounting.ts';
import type { EventsRun } from '../compute/events-run.ts';
import { runOnEvents } from '../compute/run-job.ts';

/** Writes a plan's kept events to a Parquet file, and returns their number. */
export async function writeEventsParquet(run: EventsRun, file: string): Promise<number> {
  const { plan, signal } = run;
  await using scratch = await mkdtempDisposable(join(run.scratch, 'events-'));
  const result = await runOnEvents(getBuiltInJobBundle('export_events'), { ...run, scratch: scratch.path });
  // DuckDB needs at least one file, and a job without events may write none.
  const emptyPart = join(scratch.path, 'empty.csv');
  await writeFile(emptyPart, '');
  const sources = [...result.outputs[MAIN_OUTPUT], emptyPart].map(escapeGlob);
  using database = await openDuckDb({ signal, temporaryDirectory: join(scratch.path, 'spill') });
  await database.runTemplate('events/to-parquet', { sources, dimensions: plan.settings.dimensions, file });
  return createAccounting(plan.files, result).rows.kept;
}
