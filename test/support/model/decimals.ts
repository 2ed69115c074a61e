// Money and quantities are BigInts in units of 0.0001.
export const ONE = 10_000n;

export const getAbsolute = (value) => (value < 0n ? -value : value);

/** Divides by a positive `divisor`, rounding half away from zero. */
export function divideRounded(dividend, divisor) {
  const magnitude = (2n * getAbsolute(dividend) + divisor) / (2n * divisor);
  return dividend < 0n ? -magnitude : magnitude;
}

/** Parses a plain decimal in units of 10^-`decimals`, or returns undefined. */
export function parseDecimal(text, decimals = 4) {
  if (!/^-?\d+(\.\d+)?$/.test(text)) return undefined;
  const [whole, fraction = ''] = text.split('.');
  return divideRounded(BigInt(whole + fraction) * 10n ** BigInt(decimals), 10n ** BigInt(fraction.length));
}

/** Formats the exact ratio with `decimals` decimals, or as an empty cell if `divisor` is 0. */
export function formatRatio(dividend, divisor, decimals) {
  if (BigInt(divisor) === 0n) return '';
  const units = divideRounded(BigInt(dividend) * 10n ** BigInt(decimals), BigInt(divisor));
  const digits = String(getAbsolute(units)).padStart(decimals + 1, '0');
  return `${units < 0n ? '-' : ''}${digits.slice(0, -decimals)}.${digits.slice(-decimals)}`;
}

export const formatMoney = (units) => formatRatio(units, ONE, 2);
export const formatQuantity = (units) => formatRatio(units, ONE, 4).replace(/\.?0{0,4}$/, '');
