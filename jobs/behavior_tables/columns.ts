import { type EventSettings, formatMoney, hasMoney, readMoney } from 'millrace';

/** The columns of events by behaviour. */
export const BEHAVIOR_COUNTS = { pv: 'count', cart: 'count', fav: 'count', buy: 'count' } as const;

/** What stands for a missing dimension value or category. */
export const NONE = '(none)';

/** The money at `index` of an entry's sums, or an empty cell where the source has none. */
export function formatOptionalMoney(settings: EventSettings, sums: number[], index: number): string {
  return hasMoney(settings) ? formatMoney(readMoney(sums, index)) : '';
}
