import type { EventSettings } from '../../events/model.ts';

/** Unix seconds as a time in the run's zone. */
export function toLocalTime({ timezone }: EventSettings, seconds: number): Temporal.ZonedDateTime {
  return Temporal.Instant.fromEpochMilliseconds(seconds * 1000).toZonedDateTimeISO(timezone);
}

/** The local day on which the run started, as YYYY-MM-DD. */
export function getStartDay(settings: EventSettings): string {
  return toLocalTime(settings, settings.startedAt).toPlainDate().toString();
}
