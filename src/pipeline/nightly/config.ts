import * as v from 'valibot';

const createPositiveNumber = (max: number) => v.pipe(v.number(), v.gtValue(0), v.maxValue(max));
const DAY_MINUTES = 24 * 60;

/** The schedule, timeouts and failure webhook of the Airflow DAG. */
export const nightlyConfig = v.strictObject({
  at: v.optional(v.pipe(v.string(), v.regex(/^([01]\d|2[0-3]):[0-5]\d$/, 'expected a time such as 03:00')), '03:00'),
  timezone: v.optional(v.string()),
  timeoutMinutes: v.optional(createPositiveNumber(DAY_MINUTES), 120),
  retryMinutes: v.optional(createPositiveNumber(DAY_MINUTES), 5),
  webhook: v.optional(
    v.pipe(
      v.string(),
      // The address is a secret, so the message does not quote it.
      v.check((text) => /^https?:$/.test(URL.parse(text)?.protocol ?? ''), 'expected an http:// or https:// address'),
    ),
  ),
  settleSeconds: v.optional(v.pipe(v.number(), v.minValue(0), v.maxValue(DAY_MINUTES * 60)), 60),
  maxAgeHours: v.optional(createPositiveNumber(100 * 366 * 24)),
});
