import { formatRatio } from './ratio.ts';

/** An integer with thousands separators, such as `100,095,182`. `Intl` would add tens of milliseconds to a short run. */
export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** `part` as a percentage of `whole`, or a dash if `whole` is 0. */
export function formatShare(part: number, whole: number, decimals = 1): string {
  return whole === 0 ? '–' : `${formatRatio(part * 100, whole, decimals)}%`;
}

/** A count and its noun, such as `1 row` or `2 rows`. */
export function formatQuantity(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** The first `maxItems` items, followed by the number of omitted ones. */
export function formatList(items: readonly string[], separator = ', ', maxItems = 5): string {
  const suffix = items.length > maxItems ? ` and ${formatCount(items.length - maxItems)} more` : '';
  return items.slice(0, maxItems).join(separator) + suffix;
}
