import { formatMoney } from '../../../events/money.ts';
import type { Columns, TableRow } from '../../../tables/definition.ts';

const MAX_SHORT_CELL_LENGTH = 14;
const MAX_PENDING_CENTS = 2 ** 52;

/** The sum of a `money` column is `cents` plus `pendingCents`. */
interface AmountTotal {
  column: string;
  cents: bigint;
  pendingCents: number;
  positiveCount: number;
  negativeCount: number;
}

/** A `ColumnTotals` as JSON. Each list is in the order of the columns. */
export interface ColumnTotalsJson {
  rowCount: number;
  counts: { sum: number; max: number }[];
  amounts: { cents: string; positiveCount: number; negativeCount: number }[];
}

/** The inclusive bounds of an exact amount, in ten-thousandths. */
export interface MoneyRange {
  min: bigint;
  max: bigint;
}

/** The sums and maximums of the `count` columns, and the sums of the `money` columns, of some rows of one table. */
export class ColumnTotals {
  rowCount = 0;
  readonly #counts: { column: string; sum: number; max: number }[];
  readonly #amounts: AmountTotal[];

  constructor(columns: Columns = {}) {
    const listColumns = (type: string) => Object.keys(columns).filter((column) => columns[column] === type);
    this.#counts = listColumns('count').map((column) => ({ column, sum: 0, max: 0 }));
    this.#amounts = listColumns('money').map((column) => ({
      column,
      cents: 0n,
      pendingCents: 0,
      positiveCount: 0,
      negativeCount: 0,
    }));
  }

  addRow(row: TableRow): void {
    this.rowCount++;
    for (const count of this.#counts) {
      const value = row[count.column] as number;
      count.sum += value;
      if (value > count.max) count.max = value;
    }
    for (const amount of this.#amounts) {
      const cell = row[amount.column] as string;
      // A double adds faster than a bigint, and is exact for short cells until its sum is moved to `cents`.
      const cents = Math.round(Number(cell) * 100);
      if (cell.length <= MAX_SHORT_CELL_LENGTH) amount.pendingCents += cents;
      else amount.cents += BigInt(cell.replace('.', ''));
      if (Math.abs(amount.pendingCents) > MAX_PENDING_CENTS) flushCents(amount);
      if (cents > 0) amount.positiveCount++;
      else if (cents < 0) amount.negativeCount++;
    }
  }

  /** Adds the totals of other rows of the same table. */
  addTotals(other: ColumnTotalsJson): void {
    this.rowCount += other.rowCount;
    for (const [index, count] of this.#counts.entries()) {
      count.sum += other.counts[index].sum;
      count.max = Math.max(count.max, other.counts[index].max);
    }
    for (const [index, amount] of this.#amounts.entries()) {
      const { cents, positiveCount, negativeCount } = other.amounts[index];
      amount.cents += BigInt(cents);
      amount.positiveCount += positiveCount;
      amount.negativeCount += negativeCount;
    }
  }

  toJSON(): ColumnTotalsJson {
    const amounts = this.#amounts.map(flushCents).map((amount) => ({ ...amount, cents: String(amount.cents) }));
    return { rowCount: this.rowCount, counts: this.#counts, amounts };
  }

  getSum(column: string): number {
    return this.#counts.find((count) => count.column === column)?.sum ?? 0;
  }

  getMax(column: string): number {
    return this.#counts.find((count) => count.column === column)?.max ?? 0;
  }

  /** The sum of a `money` column's cells, with two decimals. */
  formatAmount(column: string): string {
    return formatMoney((this.#findAmount(column)?.cents ?? 0n) * 100n);
  }

  /**
   * The exact sums that could have given a `money` column's cells. Rounding half away from zero moves a cell's value by
   * up to 49 ten-thousandths towards zero, or 50 away from it.
   */
  getAmountRange(column: string): MoneyRange {
    const { cents = 0n, positiveCount = 0, negativeCount = 0 } = this.#findAmount(column) ?? {};
    return {
      min: cents * 100n - BigInt(49 * this.rowCount + positiveCount),
      max: cents * 100n + BigInt(49 * this.rowCount + negativeCount),
    };
  }

  #findAmount(column: string): AmountTotal | undefined {
    const amount = this.#amounts.find((total) => total.column === column);
    return amount && flushCents(amount);
  }
}

function flushCents(amount: AmountTotal): AmountTotal {
  amount.cents += BigInt(amount.pendingCents);
  amount.pendingCents = 0;
  return amount;
}
