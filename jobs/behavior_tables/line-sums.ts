import {
  addMoney,
  type EventBatch,
  formatMoney,
  formatQuantityCell,
  getLineQuantity,
  getLineRevenue,
  readMoney,
} from 'millrace';

/** The columns that `formatLineSums` fills. */
export const LINE_SUM_COLUMNS = { quantity: 'quantity', revenue: 'money' } as const;

/** The number of positions that `addLineSums` takes. */
export const LINE_SUM_WIDTH = 4;

/** Adds the quantity and revenue of a bought or refunded line to the sums at `offset`. */
export function addLineSums(sums: Float64Array, offset: number, lines: EventBatch, row: number): void {
  addMoney(sums, offset, getLineQuantity(lines, row));
  addMoney(sums, offset + 2, getLineRevenue(lines, row));
}

/** The cells of the quantity and revenue at `offset`. */
export function formatLineSums(sums: number[], offset: number): string[] {
  return [formatQuantityCell(readMoney(sums, offset)), formatMoney(readMoney(sums, offset + 2))];
}
