import { InputError } from '../../support/errors.ts';
import { CURRENCY, RAW_AMOUNT, RAW_PRICE, RAW_QUANTITY } from '../fields.ts';
import { decodeId, NULL_ID } from '../ids.ts';
import type { Line } from '../lines.ts';
import { BUY, type EventSettings, REFUND } from '../model.ts';
import { MONEY_LIMIT, MONEY_SCALE, multiplyExactly } from '../money.ts';
import type { IdNormalizer } from './id-normalizer.ts';
import { NumberReader } from './numbers.ts';
import type { RawLine, RawRows } from './raw-rows.ts';

/** Rates have up to eight decimals. */
const RATE_SCALE = 1e8;

/** Reads the amount, prices and quantities of purchases and refunds. */
export class MoneyReader {
  readonly #rates?: Map<string, number>;
  readonly #ids: IdNormalizer;
  #numbers = new NumberReader();

  constructor({ rates }: EventSettings, ids: IdNormalizer) {
    this.#rates = rates && new Map(Object.entries(rates).map(([code, rate]) => [code, Math.round(rate * RATE_SCALE)]));
    this.#ids = ids;
  }

  /** Each file has its own spelling of numbers. */
  startFile(): void {
    this.#numbers = new NumberReader();
  }

  /** A row's currency code in upper case, which is empty for null. */
  getCurrency({ batch, texts }: RawRows, row: number): string {
    return decodeId(batch.slots[CURRENCY][row], texts.words).toUpperCase();
  }

  /** Throws if the config has rates, but none for this currency. */
  requireRate(currency: string): void {
    if (!this.#rates || this.#rates.has(currency)) return;
    throw new InputError(`it has the currency ${JSON.stringify(currency)}, which "rates" in the config does not list.`);
  }

  /**
   * Fills a row's money columns and the numbers of its `extraLines`, and makes a negative purchase a refund. Returns
   * false if a number is unreadable or too large.
   */
  read(rows: RawRows, row: number, rawLines: RawLine[], extraLines: Line[]): boolean {
    const { slots, behavior } = rows.batch;
    const rate = this.#rates?.get(this.getCurrency(rows, row)) ?? RATE_SCALE;
    const readCell = (slot: number): number | null =>
      slots[slot][row] === NULL_ID ? null : this.#readNumber(decodeId(slots[slot][row], rows.texts.words));
    let isReadable = true;
    const check = (value: number): number => {
      if (!(Math.abs(value) < MONEY_LIMIT)) isReadable = false;
      return isReadable ? value : 0;
    };
    const convert = (value: number | null): number | null =>
      value === null ? null : check(rate === RATE_SCALE ? value : multiplyExactly(check(value), rate, RATE_SCALE));

    const firstLine: Line = ['', '', convert(readCell(RAW_PRICE)), check(readCell(RAW_QUANTITY) ?? MONEY_SCALE)];
    for (const [index, [, , price, quantity]] of rawLines.entries()) {
      extraLines[index][2] = convert(this.#readNumber(price));
      extraLines[index][3] = check(this.#readNumber(quantity) ?? MONEY_SCALE);
    }
    const lines = [firstLine, ...extraLines];
    let lineTotal: number | null = null;
    for (const [, , price, quantity] of lines)
      if (price !== null) lineTotal = check((lineTotal ?? 0) + check(multiplyExactly(price, quantity)));
    const amount = convert(readCell(RAW_AMOUNT)) ?? lineTotal ?? Number.NaN;
    if (!isReadable) return false;

    if (behavior[row] === BUY && amount < 0) behavior[row] = REFUND;
    for (const line of behavior[row] === REFUND ? lines : []) {
      line[2] &&= Math.abs(line[2]);
      line[3] = Math.abs(line[3]);
    }
    rows.batch.amount[row] = Math.abs(amount);
    rows.batch.price[row] = firstLine[2] ?? Number.NaN;
    rows.batch.quantity[row] = firstLine[3];
    return true;
  }

  #readNumber(text: string): number | null {
    return this.#ids.isNull(text) ? null : this.#numbers.read(text);
  }
}
