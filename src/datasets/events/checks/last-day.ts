import type { EventSettings } from '../../../events/model.ts';
import { sumBy } from '../../../support/sum.ts';
import { toLocalTime } from '../local-time.ts';
import { type EventTableReader, sumBehaviorCounts } from '../table-reader.ts';

const MAX_REMAINING_SHARE = 0.1;

/** Whether the hours after a run's newest event have at most `MAX_REMAINING_SHARE` of all its events. */
export function isLastDayComplete(settings: EventSettings, tables: EventTableReader, newestTime: number): boolean {
  const { hour } = toLocalTime(settings, newestTime);
  const hours = tables.readRows('hourly');
  const remainingCount = sumBy(hours, (row) => (row.hour > hour ? sumBehaviorCounts(row) : 0));
  // A log of dates has one hour, which does not show how far its last day has come.
  return hours.length > 1 && remainingCount <= MAX_REMAINING_SHARE * sumBy(hours, sumBehaviorCounts);
}
