import { compareCategories, compareCompactRows } from './compare.ts';
import type { EventTable } from './table.ts';

/** Shortens a sorted order of compact rows to one row of each event: the one with the first category. */
export function dropCompactDuplicates(
  table: EventTable,
  order: Int32Array,
  onDropped: (row: number) => void,
): Int32Array {
  const { ts, user } = table;
  let size = Math.min(order.length, 1);
  for (let index = 1; index < order.length; index++) {
    const row = order[index];
    const kept = order[size - 1];
    if (ts[row] !== ts[kept] || user[row] !== user[kept] || compareCompactRows(table, kept, row) !== 0) {
      order[size++] = row;
    } else if (compareCategories(table, row, kept) < 0) {
      order[size - 1] = row;
      onDropped(kept);
    } else {
      onDropped(row);
    }
  }
  return order.subarray(0, size);
}
