import type { EventSchema } from '../../../events/schema.ts';
import type { EventsResult } from '../compute/events-run.ts';
import { runOnEvents } from '../compute/run-job.ts';
import { type TablesRun, writeTables } from '../compute/write-tables.ts';
import { computeParseKey } from './keys.ts';
import type { StoreRun } from './location.ts';
import type { StoreManifest } from './manifest.ts';
import { describeFiles, describeSegment } from './segments.ts';
import { describeTotals, type PendingTotals, readTotals } from './totals.ts';

/** Writes the tables from all input files. */
export async function computeFromInput(run: TablesRun): Promise<{ result: EventsResult; totals: PendingTotals }> {
  const result = await runOnEvents(run.bundle, run);
  const totals = readTotals(result, run);
  await writeTables(run.plan.files, result, totals.tableInputs, run);
  return { result, totals };
}

/** Writes the tables from all input files, and returns the manifest of a new store. */
export async function rebuildStore(run: StoreRun & TablesRun): Promise<StoreManifest> {
  const { plan } = run;
  const { fields, startedAt } = plan.settings;
  const [parseKey, plannedFieldCount] = [computeParseKey(plan), fields.length];
  // An index would make a first run on compact rows a third slower, and such rows are quick to scan.
  const chooseSegment = ({ allowsCompactRows }: EventSchema) => (allowsCompactRows ? 'unindexed' : 'indexed');
  const { result, totals } = await computeFromInput({ ...run, chooseSegment });
  const files = describeFiles(plan.files, result, startedAt);
  return {
    parseKey,
    schema: result.schema,
    lateFields: fields.slice(plannedFieldCount),
    nextFileId: files.length,
    files,
    segments: [await describeSegment(result, files, run)],
    ...describeTotals(totals, run),
  };
}
