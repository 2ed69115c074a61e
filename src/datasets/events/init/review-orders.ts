// An export with one row for each order line repeats the order's own columns on every line, or fills only the first.
import { quoteExcerpt } from '../../../events/layout/choose-source.ts';
import { rankColumn } from './column-hints.ts';
import { guessBehavior, guessStatusBehavior, type ProposedBehavior } from './guess-behavior.ts';
import type { ColumnGuess } from './guess-columns.ts';
import type { ColumnProfile } from './profile.ts';
import type { ReadCells } from './sample-cells.ts';

const PAYMENT_STATUS_WORDS = /\b(?:financial|payment|order) (?:status|state)$|^(?:status|state|bestellstatus)$/;

/** Corrects the columns that would count an order twice, or count one that was not paid. */
export function reviewOrders(guess: ColumnGuess, readCells: ReadCells): void {
  const { columns } = guess;
  const isSale = Boolean(columns.price ?? columns.amount ?? columns.order ?? columns.quantity);
  const status = findStatusColumn(guess);
  if (isSale && columns.behavior === status) delete columns.behavior;
  guess.isOrderExport = isSale && !columns.behavior;

  const orders = listOrdersWithSeveralLines(guess, readCells);
  const isOnFirstLine = (column: ColumnProfile) => {
    const cells = readCells(column);
    const filled = orders.filter(([firstRow]) => cells[firstRow]);
    return filled.length > 0 && filled.every((rows) => rows.slice(1).every((row) => !cells[row]));
  };
  const isRepeated = (column: ColumnProfile) => {
    const cells = readCells(column);
    const filled = orders.filter(([firstRow]) => cells[firstRow]);
    return filled.length > 0 && filled.every((rows) => rows.every((row) => cells[row] === cells[rows[0]]));
  };
  if (columns.amount) reviewAmount(guess, columns.amount, isOnFirstLine, isRepeated);
  if (guess.isOrderExport && status) reviewStatus(guess, status, readCells);
  const orderColumns = [columns.behavior, columns.user, columns.currency, ...Object.values(guess.dimensions)];
  guess.fillsDown = orderColumns.some((column) => column && isOnFirstLine(column));
}

/** A column of that name which also has views or carts holds event names. */
function findStatusColumn({ profiles }: ColumnGuess): ColumnProfile | undefined {
  return profiles.find(
    ({ words, values }) =>
      PAYMENT_STATUS_WORDS.test(words) &&
      values.some((value) => guessStatusBehavior(value) === 'buy') &&
      !values.some((value) => ['pv', 'cart'].includes(guessBehavior(value))),
  );
}

/** The row indexes of each such order. In an event log, only rows of one event name are lines of one event. */
function listOrdersWithSeveralLines({ columns, isOrderExport }: ColumnGuess, readCells: ReadCells): number[][] {
  const [orders, names, items] = [columns.order, columns.behavior, columns.item].map(readCells);
  const rowIndexes = orders.keys().filter((row) => orders[row] !== '');
  return [...Map.groupBy(rowIndexes, (row) => `${orders[row]}\0${names[row]}`).values()].filter((rows) =>
    isOrderExport && !columns.item ? rows.length > 1 : rows.some((row) => items[row] !== items[rows[0]]),
  );
}

function reviewAmount(
  guess: ColumnGuess,
  amount: ColumnProfile,
  isOnFirstLine: (column: ColumnProfile) => boolean,
  isRepeated: (column: ColumnProfile) => boolean,
): void {
  const { columns, profiles, decisions } = guess;
  const isOrderTotal = (column: ColumnProfile) => isOnFirstLine(column) || isRepeated(column);
  if (!isOrderTotal(amount)) return;
  const problem = `${quoteExcerpt(amount.name)} is the total of a whole order`;
  const lineTotal = profiles.find((column) => Number.isFinite(rankColumn(column, 'amount')) && !isOrderTotal(column));
  if (lineTotal ?? columns.price) {
    columns.amount = lineTotal;
    const replacement = lineTotal ? quoteExcerpt(lineTotal.name) : 'price × quantity';
    decisions.push(`${problem}, so it is not read. Revenue is the sum of ${replacement}, without shipping.`);
  } else if (isRepeated(amount) && guess.isOrderExport) {
    for (const field of ['item', 'category', 'quantity'] as const) delete columns[field];
    guess.countsOrdersOnce = true;
    decisions.push(`${problem}, and no line has a price. So items are not read, and later lines count as duplicates.`);
  } else if (isRepeated(amount)) {
    decisions.push(`${problem}, and would be counted for each line. Map "price", and remove "amount".`);
  }
}

function reviewStatus(guess: ColumnGuess, status: ColumnProfile, readCells: ReadCells): void {
  const { columns, decisions } = guess;
  const statuses = readCells(status);
  // Where a refund is a row of its own with a negative number, the sale that it reverses must count too.
  const numbers = [columns.amount, columns.price, columns.quantity].map(readCells);
  const reversals = new Set(statuses.filter((_, row) => numbers.some((cells) => /^\D*[-−(]/.test(cells[row]))));
  columns.behavior = status;
  guess.guessBehavior = (value): ProposedBehavior => (reversals.has(value) ? 'buy' : guessStatusBehavior(value));
  decisions.push(`Each row is an order line, and ${quoteExcerpt(status.name)} decides whether it counts as a sale.`);
}
