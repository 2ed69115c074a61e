import * as fc from 'fast-check';
import { STARTED_AT, withRareValues } from './values.ts';

const DAY = 86_400;

/** The funnel windows and session timeouts that the settings use, in seconds. */
export const DURATIONS = [60, 1800, 3600, DAY, 7 * DAY];

/** Sums of these are exactly one window, one timeout, one week or one month apart. */
const OFFSET_SECONDS = [0, 0, 0, 1, -60, ...DURATIONS, -1800, -DAY, 6 * DAY, 29 * DAY, 30 * DAY];
const OFFSET_MICROS = [0, 0, 0, 0, 0, 1, -1, 500_000];

const toIso = (time, smallestUnit) => time.toInstant().toString({ smallestUnit });
const FORMATTERS = {
  isoMicroseconds: (time) => toIso(time, 'microsecond'),
  isoNanoseconds: (time) => toIso(time.add({ nanoseconds: 999 }), 'nanosecond'),
  isoSeconds: (time) => toIso(time, 'second'),
  isoMinutes: (time) => toIso(time, 'minute'),
  withOffset: (time) => time.toString({ timeZoneName: 'never' }),
  local: (time) => time.toPlainDateTime().toString().replace('T', ' '),
  localMinutes: (time) => time.toPlainDateTime().toString({ smallestUnit: 'minute' }).replace('T', ' '),
  unixSeconds: (time) => String(time.epochNanoseconds / 1_000_000_000n),
  unixMilliseconds: (time) => String(time.epochMilliseconds),
  unixMicroseconds: (time) => String(time.epochNanoseconds / 1000n),
};

const LIMIT_TIMES = [
  ...['1999-12-31T23:59:59.999999Z', '2000-01-01T00:00:00Z'],
  ...[0, 1].map((seconds) => new Date((STARTED_AT + DAY + seconds) * 1000).toISOString()),
];

/** Generates a list of one to three time formats. */
export const timeFormatLists = fc.subarray(Object.keys(FORMATTERS), { minLength: 1, maxLength: 3 });

/** Generates time cells near a zone transition, many of them equal or a window apart. */
export function generateValidTimes({ timezone, instant }, formats) {
  const [seconds, micros] = [OFFSET_SECONDS, OFFSET_MICROS].map((values) => fc.constantFrom(...values));
  return fc.tuple(seconds, seconds, micros, fc.constantFrom(...formats)).map(([first, second, offset, format]) => {
    const epochMicros = (instant + first + second) * 1_000_000 + offset;
    return FORMATTERS[format](new Temporal.ZonedDateTime(BigInt(epochMicros) * 1000n, timezone));
  });
}

/** Like `generateValidTimes`, with some cells that are unreadable or at the limits of the valid range. */
export function generateTimes(transition, formats) {
  return withRareValues(generateValidTimes(transition, formats), ['', 'soon', ...LIMIT_TIMES], 30);
}
