import * as v from 'valibot';
import { SOURCE_FIELDS } from './fields.ts';
import { ALL_BEHAVIORS } from './model.ts';

const SECONDS_BY_UNIT: Record<string, number> = { s: 1, m: 60, h: 3600, d: 86_400, w: 604_800 };
const DURATION = /^(\d+(?:\.\d+)?) ?(s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:ours?)?|d(?:ays?)?|w(?:eeks?)?)$/;
const MAX_FUNNEL_STEPS = 30;

// YAML reads an unquoted 1 as a number, and some logs have numbers for event names.
const name = v.pipe(v.union([v.string(), v.number()]), v.transform(String));
const oneOrMore = <Schema extends v.GenericSchema<unknown, string>>(schema: Schema) =>
  v.pipe(
    v.union([schema, v.pipe(v.array(schema), v.nonEmpty())]),
    v.transform((names) => [names].flat() as string[]),
  );
const column = v.union(
  [oneOrMore(v.string()), v.pipe(v.number(), v.integer(), v.minValue(1)), v.strictObject({ value: name })],
  'expected a name, a path, a list of them, a column number from 1, or { value: TEXT }',
);
const duration = v.pipe(
  name,
  v.regex(DURATION, 'expected a duration with its unit, such as 90s, 30m, 24h or 7d'),
  v.transform((text) => {
    const [, count, unit] = DURATION.exec(text) as string[];
    return Math.round(Number(count) * SECONDS_BY_UNIT[unit[0]]);
  }),
);

const sourceOptions = {
  behaviors: v.optional(v.record(v.string(), v.picklist(ALL_BEHAVIORS))),
  ignored: v.optional(v.array(name)),
  dimensions: v.optional(v.record(v.pipe(v.string(), v.nonEmpty()), column)),
  timezone: v.optional(v.string()),
  inputTimezone: v.optional(v.string()),
  from: v.optional(v.string()),
  to: v.optional(v.string()),
  timeFormat: v.optional(v.pipe(v.string(), v.nonEmpty())),
  deduplicate: v.optional(v.boolean()),
  fillDown: v.optional(v.boolean()),
  encoding: v.optional(v.string()),
  // YAML reads an unquoted null as no value.
  nullValues: v.optional(v.array(v.nullable(name, 'null'))),
  transform: v.optional(v.pipe(v.string(), v.nonEmpty())),
};

const source = v.strictObject({
  ...sourceOptions,
  columns: v.pipe(
    v.strictObject({ ...v.entriesFromList(SOURCE_FIELDS, v.optional(column)), time: column }),
    v.check(({ user, anonymous }) => (user ?? anonymous) !== undefined, 'a source needs "user" or "anonymous"'),
    v.check(
      ({ behavior }) => behavior !== undefined,
      'a source needs "behavior". If every row is a purchase, write behavior: { value: purchase }',
    ),
    v.check((columns) => {
      const specs = Object.values(columns);
      return !(specs.some(Array.isArray) && specs.some((spec) => typeof spec === 'number'));
    }, 'give all columns by name, or all by number'),
  ),
});

const funnel = v.strictObject({
  steps: v.pipe(v.array(oneOrMore(name)), v.minLength(2), v.maxLength(MAX_FUNNEL_STEPS)),
  within: v.optional(duration),
  sameItem: v.optional(v.boolean(), false),
  by: v.optional(v.string()),
});

/** The config's entries about the event log. Those of a source may also stand here, and then amend the chosen one. */
export const eventsConfig = {
  ...sourceOptions,
  source: v.optional(v.string()),
  sources: v.optional(v.record(v.string(), source), {}),
  exclude: v.optional(v.array(v.string()), []),
  funnels: v.optional(v.record(v.pipe(v.string(), v.nonEmpty()), funnel), {}),
  sessionTimeout: v.optional(duration),
  rates: v.optional(v.record(v.string(), v.pipe(v.number(), v.minValue(1e-8), v.maxValue(1e7)))),
};

export type EventLogConfig = v.InferOutput<v.StrictObjectSchema<typeof eventsConfig, undefined>>;
