import { formatDay, parseDay } from '../../../support/days.ts';

/** Identifies the month or week that is `offset` periods after the one that has `day`, as in `week 2024-03-04`. */
export function getPeriodKey(period: string, day: string, offset = 0): string {
  const date = new Date(day);
  if (period === 'week') return `week ${formatDay(parseDay(day) - ((date.getUTCDay() + 6) % 7) + 7 * offset)}`;
  date.setUTCMonth(date.getUTCMonth() + offset, 1);
  return `${period} ${date.toISOString().slice(0, 10)}`;
}
