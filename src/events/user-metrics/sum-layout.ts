import type { Cell } from '../../formats/csv/format.ts';
import { InputError } from '../../support/errors.ts';
import type { Entry } from '../metrics/metric.ts';
import { formatMoney, formatQuantityCell, MONEY_LIMIT, MONEY_SCALE, readMoney } from '../money.ts';
import { type Column, fromCell, listMetricColumns, RowReader, toCell, toCount } from './cells.ts';
import type { MetricRow, SumDefinition } from './definition.ts';

/** A column with its index in a row, and for a summed one the offset of its sums in an entry. */
export interface IndexedColumn extends Column {
  index: number;
  offset: number;
}

/** Where a summed table's columns are in its entries. The first sum counts the emitted rows, so it is never 0. */
export interface SumLayout {
  columns: IndexedColumn[];
  keys: IndexedColumn[];
  /** Each has one sum. */
  counts: IndexedColumn[];
  /** Each has the two sums of `addMoney`. */
  amounts: IndexedColumn[];
  /** Only `finish` can fill these. */
  derived: IndexedColumn[];
  width: number;
}

/** Assigns the offsets. */
export function createSumLayout(definition: SumDefinition): SumLayout {
  const columns = listMetricColumns(definition.columns).map((column, index) => ({ ...column, index, offset: 0 }));
  const keys = definition.key.flatMap((name) => columns.filter((column) => column.name === name));
  const layout: SumLayout = { columns, keys, counts: [], amounts: [], derived: [], width: 1 };
  for (const column of columns.filter((other) => !keys.includes(other))) {
    const group = column.type === 'count' ? 'counts' : /^(money|quantity)$/.test(column.type) ? 'amounts' : 'derived';
    layout[group].push(column);
    column.offset = layout.width;
    layout.width += { counts: 1, amounts: 2, derived: 0 }[group];
  }
  return layout;
}

/** The table's rows. Without a `finish` function they are streamed, and exact at any size. */
export function* finishRows(definition: SumDefinition, layout: SumLayout, entries: Iterable<Entry>): Generator<Cell[]> {
  if (!definition.finish) {
    for (const entry of entries) yield formatEntry(layout, entry);
    return;
  }
  const rows = definition.finish(Array.from(entries, (entry) => toSummedRow(layout, entry)));
  if (typeof rows?.[Symbol.iterator] !== 'function') throw new InputError('finish must return an iterable of rows.');
  const reader = new RowReader(layout.columns);
  for (const row of rows) yield reader.read(row).map((value, index) => toCell(value, layout.columns[index]));
}

function formatEntry({ keys, counts, amounts }: SumLayout, [key, sums]: Entry): Cell[] {
  const cells: Cell[] = [];
  for (const [position, { index }] of keys.entries()) cells[index] = key[position];
  for (const column of counts) cells[column.index] = toCount(sums[column.offset], column);
  for (const { index, offset, type } of amounts)
    cells[index] = (type === 'money' ? formatMoney : formatQuantityCell)(readMoney(sums, offset));
  return cells;
}

function toSummedRow({ keys, counts, amounts }: SumLayout, [key, sums]: Entry): MetricRow {
  const row: Record<string, unknown> = {};
  for (const [position, { name, type }] of keys.entries()) row[name] = fromCell(key[position], type);
  for (const column of counts) row[column.name] = toCount(sums[column.offset], column);
  for (const { name, offset } of amounts) {
    const total = Number(readMoney(sums, offset));
    if (Math.abs(total) >= MONEY_LIMIT)
      throw new InputError(`A sum of ${name} is over ${MONEY_LIMIT / MONEY_SCALE}, the limit for a finish function.`);
    row[name] = total / MONEY_SCALE;
  }
  return row as MetricRow;
}
