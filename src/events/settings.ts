import { formatDay, parseDay } from '../support/days.ts';
import { getErrorMessage, InputError } from '../support/errors.ts';
import type { EventLogConfig } from './config.ts';
import { MAX_DIMENSIONS, OPTIONAL_FIELDS } from './fields.ts';
import { type Layout, listMappedFields } from './layout/layout.ts';
import { ANY_NAME, type AnyBehavior, type EventSettings, type FunnelSettings } from './model.ts';
import { createTimeRewriter, DATE_ORDERS } from './parse/time-spelling.ts';
import { USUAL_NAMES } from './sources/event-names.ts';
import type { Source, SourceOptions } from './sources/source.ts';

// biome-ignore format: a list of words
const NULL_VALUES = [
  'null', '\\N', 'NA', 'N/A', '#N/A', 'NaN', 'None', 'undefined', '(not set)', '00000000-0000-0000-0000-000000000000',
];
// biome-ignore format: a list of names
const REPLACED_OPTIONS = [
  'timezone', 'inputTimezone', 'from', 'to', 'timeFormat', 'deduplicate', 'fillDown', 'encoding', 'nullValues',
  'transform',
] as const;
const DEFAULT_SESSION_TIMEOUT_SECONDS = 30 * 60;

/** What the config and the flags say besides the choice of a source. */
export type Overrides = SourceOptions & Partial<Pick<EventLogConfig, 'funnels' | 'sessionTimeout' | 'rates'>>;

/** The source of that name. */
export function getSource(name: string, sources: Record<string, Source>): Source {
  if (Object.hasOwn(sources, name)) return sources[name];
  throw new InputError(`There is no source "${name}". The sources are ${Object.keys(sources).join(', ')}.`);
}

/** A source under the user's overrides. One that lists no event names has the usual ones. */
export function applyOverrides(source: Source, overrides: SourceOptions): Source {
  const options = REPLACED_OPTIONS.map((name) => [name, overrides[name]]);
  const meanings = new Map(
    [{ ...source, behaviors: source.behaviors ?? USUAL_NAMES }, overrides].flatMap(listMeanings),
  );
  return {
    ...source,
    ...Object.fromEntries(options.filter(([, value]) => value !== undefined)),
    behaviors: Object.fromEntries([...meanings].flatMap(([name, meaning]) => (meaning ? [[name, meaning]] : []))),
    ignored: [...meanings.keys()].filter((name) => !meanings.get(name)),
    dimensions: { ...source.dimensions, ...overrides.dimensions },
  };
}

/** The checked settings for reading files of these layouts as a source. */
export function createSettings(
  name: string,
  baseSource: Source,
  overrides: Overrides,
  startedAt: number,
  layouts: readonly Layout[] = [],
): EventSettings {
  const source = applyOverrides(baseSource, overrides);
  const [from, to] = [checkDay('from', source.from), checkDay('to', source.to)];
  if (from && to && from > to) throw new InputError(`The window is empty: it runs from ${from} to ${to}.`);
  const dimensions = Object.keys(source.dimensions ?? {});
  if (dimensions.length > MAX_DIMENSIONS)
    throw new InputError(`"dimensions" takes at most ${MAX_DIMENSIONS} names, and has ${dimensions.join(', ')}.`);
  const mappedFields = new Set(layouts.flatMap(listMappedFields));
  if (source.fillDown && layouts.length > 0 && !mappedFields.has('order'))
    throw new InputError(`"fillDown" applies to the lines of an order, but the source ${name} has no "order" column.`);
  const { rates, funnels = {}, sessionTimeout = DEFAULT_SESSION_TIMEOUT_SECONDS } = overrides;
  return {
    source: name,
    timezone: checkTimezone('--timezone', source.timezone ?? 'UTC'),
    inputTimezone: source.inputTimezone && checkTimezone('"inputTimezone"', source.inputTimezone),
    from,
    to,
    startedAt,
    behaviors: source.behaviors ?? {},
    ignored: source.ignored ?? [],
    timeFormat: checkTimeFormat(source.timeFormat ?? 'auto'),
    encoding: checkEncoding(source.encoding),
    deduplicate: source.deduplicate ?? true,
    fillDown: source.fillDown,
    nullValues: (source.nullValues ?? NULL_VALUES).map((value) => value.toLowerCase()),
    rates: rates && Object.fromEntries(Object.entries(rates).map(([code, rate]) => [code.toUpperCase(), rate])),
    dimensions,
    fields: OPTIONAL_FIELDS.filter((field) => mappedFields.has(field)),
    sessionTimeoutSeconds: sessionTimeout,
    funnels: Object.entries(funnels).map(([funnelName, { steps, within, sameItem, by }]) => {
      const lowerCaseSteps = steps.map((names) => names.map((stepName) => stepName.toLowerCase()));
      return checkFunnel({ name: funnelName, steps: lowerCaseSteps, withinSeconds: within, sameItem, by }, source);
    }),
  };
}

/** Throws unless `encoding` is absent, or names one in which lines end as in ASCII. */
export function checkEncoding(encoding: string | undefined): string | undefined {
  try {
    if (encoding === undefined || !new TextDecoder(encoding).encoding.startsWith('utf-16')) return encoding;
  } catch {}
  throw new InputError(
    `"encoding" takes a name such as windows-1252, gbk or shift_jis (not UTF-16), not "${encoding}".`,
  );
}

function listMeanings({ behaviors = {}, ignored = [] }: SourceOptions): [string, AnyBehavior | undefined][] {
  const entries = [...Object.entries(behaviors), ...ignored.map((name) => [name, undefined] as const)];
  return entries.map(([name, meaning]) => [name.toLowerCase(), meaning]);
}

function checkFunnel(
  funnel: FunnelSettings,
  { behaviors = {}, ignored = [], dimensions = {} }: Source,
): FunnelSettings {
  const isCounted = (name: string): boolean =>
    Object.hasOwn(behaviors, name) || (ANY_NAME in behaviors && !ignored.includes(name));
  const uncounted = funnel.steps.flat().find((name) => !isCounted(name));
  if (uncounted !== undefined) {
    throw new InputError(
      `The funnel ${funnel.name} has the step "${uncounted}", which is not an event name under "behaviors". ` +
        `Add it, as in behaviors: { ${uncounted}: other }.`,
    );
  }
  if (funnel.by === undefined || Object.hasOwn(dimensions, funnel.by)) return funnel;
  throw new InputError(`The funnel ${funnel.name} has by: ${funnel.by}, which is not listed under "dimensions".`);
}

function checkDay(option: string, day: string | undefined): string | undefined {
  if (day === undefined) return undefined;
  const dayNumber = parseDay(day);
  if (Number.isInteger(dayNumber) && formatDay(dayNumber) === day) return day;
  throw new InputError(`--${option} takes a day as YYYY-MM-DD, not "${day}". So does "${option}" in the config.`);
}

/** The name in its usual letter case, which Java's time zones require. */
function checkTimezone(option: string, name: string): string {
  try {
    return new Temporal.ZonedDateTime(0n, name).timeZoneId;
  } catch {
    throw new InputError(`${option} takes an IANA name such as Europe/Berlin, not "${name}".`);
  }
}

function checkTimeFormat(timeFormat: string): string {
  if (DATE_ORDERS.includes(timeFormat)) return timeFormat;
  const tokens = timeFormat.replace(/'[^']*'/g, '');
  const hasDate = /[tT]/.test(tokens) || (/[yu]/.test(tokens) && /[ML]/.test(tokens) && tokens.includes('d'));
  try {
    if (!hasDate || /[YD%]/.test(tokens)) throw new Error('it needs the year as y, the month as M and the day as d');
    createTimeRewriter(timeFormat)('');
    return timeFormat;
  } catch (error) {
    throw new InputError(
      `"timeFormat" takes day-first, month-first or a pattern such as dd/MMM/yyyy:HH:mm:ss xx, not "${timeFormat}": ` +
        `${getErrorMessage(error)}.`,
    );
  }
}
