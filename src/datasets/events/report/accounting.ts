import { type Accounting, type FileRows, REASONS, ROW_STATUSES, type RowStatus } from '../../../events/model.ts';
import { sumBy } from '../../../support/sum.ts';

const MAX_FILES = 8;
const MAX_UNKNOWN_NAMES = 20;

const DESCRIPTIONS: Record<RowStatus, string> = {
  malformed: 'Cannot be read',
  anonymous: 'Has no user id',
  ignored: 'Has an irrelevant event name, or belongs to an erased person',
  unknown_behavior: 'Has an event name that is not mapped',
  bad_time: 'Has an unreadable or impossible time',
  outside_window: "Is outside the run's days",
  duplicate: 'Repeats another row',
  kept: 'Counts in the tables',
};

/** The row counts by status and reason, the unknown event names, and the files with the largest share of rejected rows. */
export function createAccountingView({ rows, files, reasons = {} }: Accounting) {
  const reasonRows = Object.entries(reasons).map(([reason, rowCount]) => {
    const [status, description] = REASONS[reason as keyof typeof REASONS];
    return { status, description, rowCount };
  });
  const statuses = ROW_STATUSES.filter((status) => rows[status] > 0 || status === 'kept').map((status) => ({
    status,
    rowCount: rows[status],
    description: DESCRIPTIONS[status],
    reasons: reasonRows.filter((reason) => reason.status === status),
  }));
  const getRejectedShare = ({ read, valid }: FileRows) => (read - valid) / (read || 1);
  return {
    read: rows.read,
    statuses,
    ...listUnknownNames(files, rows.unknown_behavior),
    files: files.toSorted((a, b) => getRejectedShare(b) - getRejectedShare(a)).slice(0, MAX_FILES),
    moreFiles: Math.max(0, files.length - MAX_FILES),
  };
}

/** A file records only its first distinct names, so the rest of `rowCount` is in `otherUnknownRows`. */
function listUnknownNames(files: FileRows[], rowCount: number) {
  const counts = new Map<string, number>();
  for (const [name, count] of files.flatMap(({ unknownWords }) => unknownWords)) {
    counts.set(name, (counts.get(name) ?? 0) + count);
  }
  const unknownNames = [...counts].sort(([, a], [, b]) => b - a).slice(0, MAX_UNKNOWN_NAMES);
  return { unknownNames, otherUnknownRows: rowCount - sumBy(unknownNames, ([, count]) => count) };
}
