import { formatList } from '../../../support/format.ts';
import { countChanges, describeChangeCounts, formatFigure, readChanges } from './changes.ts';

const MAX_FILES_OF_A_KIND = 10;
const MAX_DAYS = 14;

/** The view of the report's section "Changes". A first run has none. */
export function createChangesView(directory: string) {
  const changes = readChanges(directory);
  if (!changes) return undefined;
  const { files, days } = changes;
  const fileRows = Object.entries(files).flatMap(([kind, names]) =>
    names.slice(-MAX_FILES_OF_A_KIND).map((name) => ({ kind, name })),
  );
  const dayRows = days.changed.slice(-MAX_DAYS).reverse();
  return {
    summary: describeChangeCounts(countChanges(changes)),
    files: fileRows,
    omittedFileCount: Object.values(files).flat().length - fileRows.length,
    addedDays: formatList(days.added),
    removedDays: formatList(days.removed),
    days: dayRows.map(({ day, figures }) => ({ day, figures: figures.map(formatFigure) })),
    omittedDayCount: days.changed.length - dayRows.length,
  };
}
