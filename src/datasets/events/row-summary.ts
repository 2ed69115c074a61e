import { type Accounting, type FileRows, REASONS, type Reason } from '../../events/model.ts';
import { formatCount, formatList, formatQuantity } from '../../support/format.ts';
import { escapeControlCharacters } from '../../support/printable.ts';

const MAX_EVENT_NAMES = 20;

type NameCounts = FileRows['unknownWords'];

/** What became of a run's rows. Runs of version 0.1 recorded only `rows`. */
export interface RowSummary extends Pick<Accounting, 'rows' | 'reasons'> {
  unknownNames?: NameCounts;
}

/** The part of an accounting that `run.json` records. */
export function summarizeRows({ rows, reasons, files }: Accounting): RowSummary {
  return { rows, reasons, unknownNames: listUnknownNames(files) };
}

/** The lines that give the row counts by status and by reason, and the unknown event names. */
export function formatRowSummary({ rows, reasons = {}, unknownNames = [] }: Partial<RowSummary>): string[] {
  const counts = Object.entries(rows ?? {}).filter(([status, count]) => count > 0 || status === 'kept');
  return [
    `Rows: ${counts.map(([status, count]) => `${formatCount(count)} ${status}`).join(', ')}`,
    ...Object.entries(reasons).map(
      ([reason, count]) => `  ${formatCount(count)} ${REASONS[reason as Reason].join(': ')}`,
    ),
    ...(unknownNames.length > 0
      ? [escapeControlCharacters(`Unknown event names: ${formatEventNames(unknownNames)}`)]
      : []),
  ];
}

/** The unknown event names of `files` with their row counts, the most frequent first. */
export function listUnknownNames(files: readonly FileRows[]): NameCounts {
  const rowCounts = new Map<string, number>();
  for (const [name, rowCount] of files.flatMap((file) => file.unknownWords))
    rowCounts.set(name, rowCount + (rowCounts.get(name) ?? 0));
  return [...rowCounts].sort(([, a], [, b]) => b - a);
}

/** Such as `"basket" (11 rows), "search" (2 rows)`. */
export function formatEventNames(names: NameCounts): string {
  const descriptions = names.map(([name, rowCount]) => `${JSON.stringify(name)} (${formatQuantity(rowCount, 'row')})`);
  return formatList(descriptions, ', ', MAX_EVENT_NAMES);
}
