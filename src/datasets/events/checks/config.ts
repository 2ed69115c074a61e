import * as v from 'valibot';

const share = (fallback: number) => v.optional(v.pipe(v.number(), v.minValue(0), v.maxValue(1)), fallback);
const count = v.pipe(v.number(), v.integer(), v.minValue(0));

/** An exact count, or a range with either or both ends. */
const expectation = v.union([count, v.strictObject({ min: v.optional(count), max: v.optional(count) })]);

/** The thresholds of the event checks. */
export const gateConfig = v.strictObject({
  maxUnreadable: share(0.05),
  maxUnknownBehavior: share(0.001),
  maxAnonymous: share(0.95),
  warnAnonymous: share(0.5),
  alwaysAllowedRows: v.optional(count, 10),
  maxConflictingCopies: v.optional(count, 10),
  maxOutsideInferredWindow: share(0.01),
  maxDuplicates: share(0.05),
  minDayVolume: share(0.25),
  maxVolumeDrop: share(0.5),
  expectedRows: v.optional(expectation),
  expectedUsers: v.optional(expectation),
});

export type GateConfig = v.InferOutput<typeof gateConfig>;
export type Expectation = v.InferOutput<typeof expectation>;
