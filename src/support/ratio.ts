/** The exact quotient of two counts, rounded half up (201 / 200 is 1.01), or empty where the divisor is 0. */
export function formatRatio(dividend: number | bigint, divisor: number | bigint, decimals: number): string {
  const denominator = BigInt(divisor);
  if (denominator === 0n) return '';
  const scaled = (2n * BigInt(dividend) * 10n ** BigInt(decimals) + denominator) / (2n * denominator);
  const digits = String(scaled).padStart(decimals + 1, '0');
  return decimals === 0 ? digits : `${digits.slice(0, -decimals)}.${digits.slice(-decimals)}`;
}
