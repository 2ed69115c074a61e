import { formatCount } from '../support/format.ts';

/** The cents of a table's money cell. An empty cell is 0. */
export function parseCents(cell: string | number | null): number {
  return Math.round(Number(cell) * 100);
}

/** Cents as an amount, such as `-1,234.50`. The tables do not name their currency. */
export function formatCents(cents: number): string {
  const rounded = Math.round(Math.abs(cents));
  const sign = cents < 0 && rounded > 0 ? '-' : '';
  return `${sign}${formatCount(Math.floor(rounded / 100))}.${String(rounded % 100).padStart(2, '0')}`;
}

/** A day written as YYYY-MM-DD, in parts such as `Mon`, `6`, `Jan` and `2025`. */
export function getDateParts(day: string): Record<'weekday' | 'date' | 'month' | 'year', string> {
  const [weekday, date, month, year] = new Date(day).toUTCString().split(/,? 0?/);
  return { weekday, date, month, year };
}

/** Such as `Mon 6 Jan 2025`, `6 – 12 Jan 2025` or `30 Dec 2024 – 5 Jan 2025`. Both days are included. */
export function formatDayRange(first: string, last = first): string {
  const [from, to] = [getDateParts(first), getDateParts(last)];
  const end = `${to.date} ${to.month} ${to.year}`;
  if (first === last) return `${to.weekday} ${end}`;
  if (from.year !== to.year) return `${from.date} ${from.month} ${from.year} – ${end}`;
  return `${from.date}${from.month === to.month ? '' : ` ${from.month}`} – ${end}`;
}

/** A share from 0 to 1 as a CSS length. Shares outside that range are clamped. */
export function formatBarWidth(share: number): string {
  return `${(100 * Math.min(1, Math.max(0, share || 0))).toFixed(1)}%`;
}
