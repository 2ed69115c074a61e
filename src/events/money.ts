// Amounts, prices and quantities are integers of ten-thousandths, which a double holds exactly below `MONEY_LIMIT`.
import { formatRatio } from '../support/ratio.ts';

export const MONEY_SCALE = 10_000;

/** The exclusive limit of one value's size: 900 billion units. */
export const MONEY_LIMIT = 9e11 * MONEY_SCALE;

/** `value * factor / scale`, rounded half away from zero. `value` and `factor` are integers. */
export function multiplyExactly(value: number, factor: number, scale = MONEY_SCALE): number {
  const product = Math.abs(value * factor);
  const sign = value < 0 === factor < 0 ? 1 : -1;
  if (product + scale < Number.MAX_SAFE_INTEGER) {
    const rounded = product + scale / 2;
    return (sign * (rounded - (rounded % scale))) / scale + 0;
  }
  if (!Number.isFinite(product)) return Number.NaN;
  return sign * Number((BigInt(Math.abs(value)) * BigInt(Math.abs(factor)) + BigInt(scale / 2)) / BigInt(scale));
}

/** Adds a value to the two sums at `index`: whole units, and ten-thousandths. So totals stay exact far past 2^53. */
export function addMoney(sums: Float64Array | number[], index: number, value: number): void {
  const remainder = value % MONEY_SCALE;
  sums[index] += (value - remainder) / MONEY_SCALE;
  sums[index + 1] += remainder;
}

/** The total, in ten-thousandths, of the two sums that `addMoney` keeps at `index`. */
export function readMoney(sums: readonly number[], index: number): bigint {
  if (sums[index] === 0 && sums[index + 1] === 0) return 0n;
  return BigInt(sums[index]) * BigInt(MONEY_SCALE) + BigInt(sums[index + 1]);
}

/** Ten-thousandths divided by `divisor`, with two decimals, rounded half away from zero. Empty if `divisor` is 0. */
export function formatMoney(value: bigint, divisor = 1): string {
  // Most products are never bought.
  return value === 0n && divisor === 1 ? '0.00' : formatSigned(value, divisor, 2);
}

/** Ten-thousandths as a number with no trailing zeros. */
export function formatQuantityCell(value: bigint): string {
  return value === 0n ? '0' : formatSigned(value, 1, 4).replace(/\.?0+$/, '');
}

function formatSigned(value: bigint, divisor: number, decimals: number): string {
  const digits = formatRatio(value < 0n ? -value : value, divisor * MONEY_SCALE, decimals);
  return value < 0n && /[1-9]/.test(digits) ? `-${digits}` : digits;
}
