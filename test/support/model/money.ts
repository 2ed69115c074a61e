import { parseId, parseNullable } from './cells.ts';
import { sumBigInts } from './collections.ts';
import { divideRounded, getAbsolute, ONE, parseDecimal } from './decimals.ts';

const MAX_EXCLUSIVE = 900_000_000_000n * ONE;
const RATE_DECIMALS = 8;

/**
 * Returns the final `behavior`, the `amount` and each line's `price` and `quantity` of a buy or refund record, or
 * undefined if a number is unreadable or too large. A missing amount or price is null.
 */
export function parseMoney(record, behavior, settings) {
  const parseNumber = (cell) => (parseNullable(cell, settings) === null ? null : parseDecimal(cell.trim()));
  const cells = [record.amount, ...record.lines.flatMap(({ price, quantity }) => [price, quantity])];
  if (!cells.map(parseNumber).every(isInRange)) return undefined;

  const convert = (cell) => convertCurrency(parseNumber(cell), parseId(record.currency, settings), settings);
  const lines = record.lines.map((line) => ({
    price: convert(line.price),
    quantity: parseNumber(line.quantity) ?? ONE,
  }));
  const pricedLines = lines.filter(({ price }) => price !== null);
  const lineTotal = pricedLines.length > 0 ? sumBigInts(pricedLines, multiplyLine) : null;
  const amount = convert(record.amount) ?? lineTotal;
  const results = [amount, lineTotal, ...pricedLines.flatMap((line) => [line.price, multiplyLine(line)])];
  if (!results.every(isInRange)) return undefined;

  if (behavior === 'buy' && (amount ?? 0n) >= 0n) return { behavior, amount, lines };
  return {
    behavior: 'refund',
    amount: removeSign(amount),
    lines: lines.map(({ price, quantity }) => ({ price: removeSign(price), quantity: removeSign(quantity) })),
  };
}

/** Returns an event's contribution to revenue. */
export const getRevenue = (event) => getSign(event) * (event.amount ?? 0n);

/** Returns each line of the events, with its event's `day` and `behavior`, and its signed `quantity` and `revenue`. */
export function listLines(events) {
  return events.flatMap((event) =>
    event.lines.map((line) => {
      const unpricedRevenue = event.lines.length === 1 ? (event.amount ?? 0n) : 0n;
      return {
        ...line,
        day: event.day,
        behavior: event.behavior,
        quantity: getSign(event) * line.quantity,
        revenue: getSign(event) * (line.price === null ? unpricedRevenue : multiplyLine(line)),
      };
    }),
  );
}

function convertCurrency(value, currency, { rates }) {
  if (value === null || currency === null || !rates) return value;
  const rate = parseDecimal(rates[currency.toUpperCase()].toFixed(RATE_DECIMALS), RATE_DECIMALS);
  return divideRounded(value * rate, 10n ** BigInt(RATE_DECIMALS));
}

const getSign = ({ behavior }) => ({ buy: 1n, refund: -1n })[behavior] ?? 0n;
const isInRange = (value) => value === null || (value !== undefined && getAbsolute(value) < MAX_EXCLUSIVE);
const multiplyLine = ({ price, quantity }) => divideRounded(price * quantity, ONE);
const removeSign = (value) => (value === null ? null : getAbsolute(value));
