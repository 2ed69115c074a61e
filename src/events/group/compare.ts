import { compareBytes } from '../../support/compare-bytes.ts';
import { isTransaction, MICROSECONDS } from '../batch.ts';
import { EVENT_ID, EXTRA_LINES, FILE, FIRST_DIMENSION, ITEM, ORDER } from '../fields.ts';
import { compareIds, compareIdsBytewise, NULL_ID } from '../ids.ts';
import { type Line, readExtraLines } from '../lines.ts';
import type { EventSchema } from '../schema.ts';
import type { EventTable } from './table.ts';

/** Orders two rows of one user and second. */
export type TieBreaker = (table: EventTable, a: number, b: number) => number;

/** By behaviour and item. It is 0 for compact rows that are duplicates. */
export const compareCompactRows: TieBreaker = ({ behavior, item, text }, a, b) =>
  behavior[a] - behavior[b] || compareIds(item[a], text, item[b], text);

/** Orders two rows by user and time. */
export function compareTimes({ user, ts, fraction, isWide }: EventTable, a: number, b: number): number {
  return (
    user[a] - user[b] || ts[a] - ts[b] || (isWide ? (fraction[a] & MICROSECONDS) - (fraction[b] & MICROSECONDS) : 0)
  );
}

/** Orders the categories of two rows bytewise, with null last. */
export function compareCategories({ category, text }: EventTable, a: number, b: number): number {
  const nullOrder = Number(category[a] === NULL_ID) - Number(category[b] === NULL_ID);
  return nullOrder || compareIdsBytewise(category[a], category[b], text);
}

/** By time, and then by every field, so that of two duplicates the one to keep comes first. `names` is by code. */
export function createWideTieBreaker(schema: EventSchema, names: readonly string[]): TieBreaker {
  const dimensionSlots = schema.slots.filter((slot) => slot >= FIRST_DIMENSION);
  const selectSlots = (slots: number[]) => slots.filter((slot) => schema.slots.includes(slot));
  const idSlots = [...selectSlots([ORDER, EVENT_ID, ITEM]), ...dimensionSlots];
  const hasExtraLines = schema.slots.includes(EXTRA_LINES);
  const compareSlots = ({ slots, text }: EventTable, order: number[], a: number, b: number): number => {
    let difference = 0;
    for (const slot of order) difference ||= compareIdsBytewise(slots[slot][a], slots[slot][b], text);
    return difference;
  };
  return (table, a, b) => {
    const { behavior, name, amount, price, quantity, fraction } = table;
    const hasMoney = schema.hasMoney && isTransaction(behavior[a]);
    return (
      compareTimes(table, a, b) ||
      compareCategories(table, a, b) ||
      behavior[a] - behavior[b] ||
      (name[a] === name[b] ? 0 : compareBytes(names[name[a]], names[name[b]])) ||
      (hasMoney && compareNumbers(amount[a], amount[b])) ||
      compareSlots(table, idSlots, a, b) ||
      (hasMoney && (compareNumbers(price[a], price[b]) || compareNumbers(quantity[a], quantity[b]))) ||
      (hasExtraLines && compareExtraLines(table, a, b)) ||
      table.slots[FILE][a] - table.slots[FILE][b] ||
      fraction[a] - fraction[b]
    );
  };
}

/** By the list of the later lines' items, then by those of their categories, prices and quantities. A prefix comes first. */
function compareExtraLines(table: EventTable, a: number, b: number): number {
  const { slots, text } = table;
  if (compareIds(slots[EXTRA_LINES][a], text, slots[EXTRA_LINES][b], text) === 0) return 0;
  const [linesA, linesB] = [readExtraLines(table, a), readExtraLines(table, b)];
  const compareLists = (compare: (x: Line, y: Line) => number): number =>
    linesA.map((line, index) => (index < linesB.length ? compare(line, linesB[index]) : 0)).find(Boolean) ??
    linesA.length - linesB.length;
  return (
    compareLists(([x], [y]) => compareBytes(x, y)) ||
    compareLists(([, x], [, y]) => compareBytes(x, y)) ||
    compareLists(([, , x], [, , y]) => compareNumbers(x ?? Number.NaN, y ?? Number.NaN)) ||
    compareLists(([, , , x], [, , , y]) => x - y)
  );
}

/** NaN, which stands for null, comes first. */
function compareNumbers(a: number, b: number): number {
  return Number(Number.isNaN(b)) - Number(Number.isNaN(a)) || a - b || 0;
}
