// The event dataset's part of `run.json`, and what is derived from it.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { HistoryDefinition } from '../../pipeline/lake/history-definition.ts';
import type { RunRecord } from '../../pipeline/runs/record.ts';
import { type ChangeCounts, countChanges, describeChangeCounts, hasNoChanges, readChanges } from './changes/changes.ts';
import { readManifest } from './changes/manifest.ts';
import { formatRowSummary, type RowSummary, summarizeRows } from './row-summary.ts';
import { describeReuse, type Reuse } from './store/reuse.ts';
import { ACCOUNTING_FILE, EventTableReader, INPUTS_FILE } from './table-reader.ts';

/** The added fields summarize the row accounting and the changes of the event tables in the run's directory. */
export type EventsRecord = RunRecord & RecordFields;

type RecordFields = Partial<RowSummary> & { changes?: ChangeCounts; reuse?: Reuse };

/** The entry of `notes` in a run that ended while an erasure was pending. */
export const PENDING_NOTE =
  'Earlier runs may still have the ids of an erased person. Run `millrace erase` to remove them.';

const RECOMPUTED_NOTE = 'While a table is larger than hadoop.maxCsvGigabytes, each run recomputes all users.';

/** The lake's table of each run's row counts by status. */
export const runRowsTable: HistoryDefinition = {
  name: 'run_rows',
  types: { heading: 'varchar', row_count: 'bigint' },
  // A run without events has a copy of an earlier run's accounting, which must not count twice.
  getRows: ({ id, rows, dataSets }: EventsRecord) =>
    (dataSets.events?.run ?? id) === id
      ? Object.entries(rows ?? {}).map(([heading, row_count]) => ({ heading, row_count }))
      : [],
};

/** Reads the added fields from a run's directory. */
export async function readRecordFields(directory: string): Promise<RecordFields> {
  if (!existsSync(join(directory, ACCOUNTING_FILE))) return {};
  const changes = readChanges(directory);
  const reuse = existsSync(join(directory, INPUTS_FILE)) ? readManifest(directory).reuse : undefined;
  return {
    ...summarizeRows(new EventTableReader(directory).accounting),
    changes: changes && countChanges(changes),
    reuse,
  };
}

/** The summary's lines on the rows, on what changed since the published run, and on what was reused. */
export function formatSummary(record: EventsRecord): string[] {
  const changes = record.changes ? [describeChangeCounts(record.changes)] : [];
  const reuse = record.reuse ? [describeReuse(record.reuse)] : [];
  const recomputed = record.reuse && record.dataSets.events?.remoteTables ? [RECOMPUTED_NOTE] : [];
  return [...formatRowSummary(record), ...changes, ...reuse, ...recomputed, ...listPendingNotes(record)];
}

/** A scheduled run with no new input suggests that the export has stopped. */
export function listWarnings(record: EventsRecord): string[] {
  const { changes } = record;
  return [...(changes && hasNoChanges(changes) ? [describeChangeCounts(changes)] : []), ...listPendingNotes(record)];
}

function listPendingNotes({ notes = [] }: EventsRecord): string[] {
  return notes.filter((note) => note === PENDING_NOTE);
}
