import { EVENT_ID, FILE } from '../fields.ts';
import { decodeId } from '../ids.ts';
import type { Reason } from '../model.ts';
import { formatTime } from '../parse/parser.ts';
import type { RowStatistics } from '../row-statistics.ts';
import { getComponentKey } from '../store/edges.ts';
import type { Grouper } from './grouper.ts';

/** Adds a row that the grouper dropped to the statistics. `duplicateCount` includes it. */
export function countDuplicate(
  statistics: RowStatistics,
  { table, users, names }: Grouper,
  duplicateCount: number,
  row: number,
  reason: Reason,
  conflictingFile?: number,
): void {
  const { slots, text, isWide } = table;
  const getKey = () => getComponentKey(users.getText(table.user[row]), table.schema.hasAnonymousIds);
  statistics.countRejection(reason, duplicateCount, () => ({
    storeKey: getKey(),
    text: JSON.stringify({
      user: users.getText(table.user[row]),
      item: decodeId(table.item[row], text),
      category: decodeId(table.category[row], text),
      behavior: names.names[(isWide ? table.name : table.behavior)[row]],
      time: formatTime(table.ts[row], isWide ? table.fraction[row] : 0),
    }),
  }));
  if (conflictingFile === undefined) return;
  const eventId = decodeId(slots[EVENT_ID][row], text).slice(0, 100).toWellFormed();
  statistics.addConflicts({
    rowCount: 1,
    examples: [
      { eventId, keptFile: String(conflictingFile), droppedFile: String(slots[FILE][row]), storeKey: getKey() },
    ],
  });
}
