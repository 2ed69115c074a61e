import {
  type Accounting,
  ALL_BEHAVIORS,
  BEHAVIORS,
  isErasedReason,
  REASONS,
  type Reason,
  ROW_STATUSES,
} from '../../../events/model.ts';
import type { RowStatistics } from '../../../events/row-statistics.ts';
import { ROW_COUNTERS } from '../../../events/steps/event-mapper.ts';
import { formatCsvLine } from '../../../formats/csv/format.ts';
import { InputError } from '../../../support/errors.ts';
import { formatList } from '../../../support/format.ts';
import type { InputFile } from '../input/plan.ts';
import type { EventsResult } from './events-run.ts';

const REJECTED_COLUMNS = ['heading', 'file', 'position', 'text', 'reason', 'reason_rows'];

/** The contents of `accounting.json`: totals from the job's counters, and all else from its statistics. */
export function createAccounting(
  files: InputFile[],
  { counters, statistics }: Pick<EventsResult, 'counters' | 'statistics'>,
): Accounting {
  const rows = Object.fromEntries(['read', ...ROW_STATUSES].map((name) => [name, counters[ROW_COUNTERS]?.[name] ?? 0]));
  if (rows.read === 0) throw new InputError(`There are no data rows in ${formatList(files.map(({ name }) => name))}.`);
  const { reasons, keptCounts, unreadableCounts, categoryLineCounts, conflicts } = statistics;
  const getName = (fileIndex: string) => files.find(({ layout }) => layout.fileIndex === Number(fileIndex))?.name;
  const examples = conflicts.examples.map(({ eventId, keptFile, droppedFile }) => {
    return { eventId, keptFile: getName(keptFile), droppedFile: getName(droppedFile) };
  });
  return {
    rows,
    files: files.map(({ name }) => statistics.getFileRows(name)),
    reasons: Object.fromEntries(listReasons(statistics).map((reason) => [reason, reasons[reason]])),
    behaviors: Object.fromEntries(
      ALL_BEHAVIORS.map((name, index) => [
        name,
        { kept: keptCounts[index] ?? 0, unreadable: unreadableCounts[index] ?? 0 },
      ]),
    ),
    categoryLines: Object.fromEntries(BEHAVIORS.map((name, index) => [name, categoryLineCounts[index] ?? 0])),
    conflicts: { ...conflicts, examples },
  } as Accounting;
}

/** The contents of `rejected.csv`: samples of each reason, with the number of rows that have it. */
export function formatRejectedRows(statistics: RowStatistics): string {
  const reasons = listReasons(statistics).filter((reason) => !isErasedReason(reason));
  const rows = reasons.flatMap((reason) =>
    (statistics.samples.get(reason) ?? [])
      .toSorted((a, b) => (a.position ?? 0) - (b.position ?? 0))
      .map(({ file, position, text }) => [
        REASONS[reason][0],
        file,
        position,
        text,
        reason,
        statistics.reasons[reason],
      ]),
  );
  return [REJECTED_COLUMNS, ...rows].map(formatCsvLine).join('');
}

function listReasons({ reasons }: RowStatistics): Reason[] {
  return (Object.keys(REASONS) as Reason[]).filter((reason) => reasons[reason]);
}
