/**
 * Describes the error, if `cell` is not `dividend / divisor` rounded half up, or not empty for a divisor of 0. It
 * cross-multiplies and never divides, so it shares no arithmetic with `formatRatio`, which writes these cells.
 */
export function listRatioErrors(label: string, cell: string, dividend: number, divisor: number): string[] {
  const isCorrect = divisor === 0 ? cell === '' : isRoundedQuotient(cell, BigInt(dividend), BigInt(divisor));
  return isCorrect ? [] : [`${label} is ${cell || 'empty'}, but its counts give ${dividend} / ${divisor}`];
}

/** With `units` as the cell without its point: units - 1/2 <= dividend * 10^decimals / divisor < units + 1/2. */
function isRoundedQuotient(cell: string, dividend: bigint, divisor: bigint): boolean {
  if (cell === '') return false;
  const [whole, fraction = ''] = cell.split('.');
  const twiceError = 2n * (dividend * BigInt(10 ** fraction.length) - BigInt(whole + fraction) * divisor);
  return -divisor <= twiceError && twiceError < divisor;
}

/** The inclusive range of the integers whose quotient by `divisor`, rounded half up, is `cell`. */
export function getDividendRange(cell: string, divisor: number): { min: number; max: number } {
  const [whole, fraction = ''] = cell.split('.');
  const twiceScale = 2n * BigInt(10 ** fraction.length);
  const [min, end] = [-1n, 1n].map(
    (side) => ((2n * BigInt(whole + fraction) + side) * BigInt(divisor) + twiceScale - 1n) / twiceScale,
  );
  return { min: Math.max(0, Number(min)), max: Number(end) - 1 };
}
