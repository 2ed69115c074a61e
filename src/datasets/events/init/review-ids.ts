import { quoteExcerpt } from '../../../events/layout/choose-source.ts';
import { formatShare } from '../../../support/format.ts';
import { type ColumnGuess, listEmailColumns } from './guess-columns.ts';
import type { ReadCells } from './sample-cells.ts';

/** Shops give this customer id to every guest. */
const GUEST_ID = /^0(?:\.0+)?$/;
const MIN_REPORTED_SHARE = 0.05;

/** Corrects or reports a user column that would drop the guests, or merge them into one user. */
export function reviewUserIds(
  { columns, profiles, decisions, isOrderExport }: ColumnGuess,
  readCells: ReadCells,
): void {
  if (!columns.user) return;
  const name = quoteExcerpt(columns.user.name);
  const ids = readCells(columns.user);
  const [emptyCount, guestCount] = [/^$/, GUEST_ID].map((pattern) => ids.filter((id) => pattern.test(id)).length);
  const isFrequent = (count: number) => count > 1 && count > MIN_REPORTED_SHARE * ids.length;
  const email = listEmailColumns(profiles).find(
    (column) => readCells(column).filter(Boolean).length > ids.length - emptyCount - guestCount,
  );
  if (email && isOrderExport && !columns.anonymous) {
    columns.user = email;
    decisions.push(`Guests have no ${name}, so "user" is ${quoteExcerpt(email.name)}. The tables will hold addresses.`);
  } else if (isFrequent(guestCount)) {
    const share = formatShare(guestCount, ids.length, 0);
    decisions.push(`${name} is 0 in ${share} of the rows. If that means a guest, empty it in a transform.`);
  } else if (isFrequent(emptyCount) && !columns.anonymous && !isOrderExport) {
    const share = formatShare(emptyCount, ids.length, 0);
    decisions.push(`${name} is empty in ${share} of the rows. To keep them, map "anonymous" to a visitor's id.`);
  }
}
