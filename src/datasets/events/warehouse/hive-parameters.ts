import type { ScriptParameters } from '../../../engines/hive/script.ts';
import { ERASED_NAME } from '../../../events/erasure/erasure.ts';
import { ALL_BEHAVIORS, ANY_NAME, type EventSettings } from '../../../events/model.ts';
import { parseDay } from '../../../support/days.ts';

const FIRST_DAY_OF_2000 = parseDay('2000-01-01');
/** In hours since 1970, later than any valid time. */
const MAX_HOUR = 2 ** 31;

/** The run's settings as parameters of the files in `hive/`. Every text value becomes a quoted literal. */
export function getHiveParameters(settings: EventSettings): ScriptParameters {
  const { behaviors, ignored, nullValues, rates = {}, timezone, startedAt, from, to } = settings;
  const listEventNames = (behavior: string): string[] =>
    Object.keys(behaviors).filter((name) => behaviors[name] === behavior);
  // Each list starts with the empty string, because SQL allows no empty list. An empty event name is never valid.
  return {
    ...Object.fromEntries(ALL_BEHAVIORS.map((behavior) => [`${behavior}_names`, ['', ...listEventNames(behavior)]])),
    default_behavior: behaviors[ANY_NAME] ?? '',
    unlisted_name_status: ignored.includes(ANY_NAME) ? 'ignored' : 'unknown_behavior',
    ignored_names: ['', ...ignored, ...(settings.erasure ? [ERASED_NAME] : [])],
    null_values: ['', ...nullValues],
    rates: ['', '1', ...Object.entries(rates).flatMap(([currency, rate]) => [currency, rate.toFixed(8)])],
    timezone: formatJavaZone(timezone),
    input_timezone: formatJavaZone(settings.inputTimezone ?? timezone),
    started_at: startedAt,
    first_utc_day: Math.max(0, Math.min(FIRST_DAY_OF_2000, from ? parseDay(from) - 1 : Infinity)),
    first_hour: from ? 24 * parseDay(from) : 0,
    first_hour_before_2000: from ? 24 * parseDay(from) : MAX_HOUR,
    last_hour: to ? 24 * parseDay(to) + 23 : MAX_HOUR,
  };
}

/** Java reads a bare offset as UTC. */
function formatJavaZone(zone: string): string {
  return /^[+-]/.test(zone) ? `GMT${zone}` : zone;
}
