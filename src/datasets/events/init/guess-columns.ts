import { isLineField, type SourceField } from '../../../events/fields.ts';
import { quoteExcerpt } from '../../../events/layout/choose-source.ts';
import { TIME_OF_DAY } from '../../../events/layout/match-source.ts';
import { rankColumn } from './column-hints.ts';
import { guessBehavior, type ProposedBehavior } from './guess-behavior.ts';
import { guessTimeFormats } from './guess-time-format.ts';
import { type ColumnProfile, hasMostly } from './profile.ts';

// biome-ignore format: a list of names
const NAMED_FIELDS = [
  'user', 'anonymous', 'behavior', 'eventId', 'item', 'category', 'order', 'currency', 'price', 'quantity', 'amount',
] as const;
const DIMENSION_WORDS = /(?:^| )(device|country|platform|channel|source|medium)(?: category| type| code)?$/;
const ORDER_NUMBER = /^#[A-Z-]*\d{4,}$/;
const MAX_DIMENSION_VALUES = 250;
const MAX_EVENT_NAMES = 100;

/** The choices so far, which the reviews amend. */
export interface ColumnGuess {
  profiles: readonly ColumnProfile[];
  columns: Partial<Record<SourceField, ColumnProfile>>;
  dimensions: Record<string, ColumnProfile>;
  /** What the user must confirm about the choice of a field's column, while that column is still the chosen one. */
  doubts: { field: SourceField; column: ColumnProfile; text: string }[];
  /** What else the user must confirm. */
  decisions: string[];
  /** Every row is a line of an order. */
  isOrderExport?: boolean;
  /** Only the first line of each order is to be kept. */
  countsOrdersOnce?: boolean;
  /** A column that describes a whole order is only on its first line. */
  fillsDown?: boolean;
  guessBehavior(eventName: string): ProposedBehavior;
}

/** Chooses each field's column by its name, and a required one by its values where no name fits. */
export function guessColumns(profiles: readonly ColumnProfile[]): ColumnGuess {
  const columns: ColumnGuess['columns'] = {};
  const doubts: ColumnGuess['doubts'] = [];
  const listUnused = () => profiles.filter((column) => !Object.values(columns).includes(column));
  const listCandidates = (field: SourceField) =>
    listUnused().filter(({ isRepeated }) => !isRepeated || isLineField(field));
  const choose = (field: SourceField, [best, ...others]: ColumnProfile[], reason = ''): void => {
    if (!best) return;
    columns[field] = best;
    const alternatives = others.slice(0, 3).map(({ name }) => quoteExcerpt(name));
    const remark = alternatives.length > 0 ? ` It could also be ${alternatives.join(' or ')}.` : '';
    const text = `Confirm that "${field}" is the column ${quoteExcerpt(best.name)}${reason}.${remark}`;
    if (reason || remark) doubts.push({ field, column: best, text });
  };

  const times = listTimeColumns(listCandidates('time'));
  const timeOfDay = listCandidates('time').find((column) => hasMostly(column, TIME_OF_DAY));
  if (timeOfDay && times.length > 0 && !hasTimeOfDay(times[0])) columns.time = timeOfDay;
  choose(columns.time ? 'date' : 'time', times);
  for (const field of NAMED_FIELDS) {
    const ranks = Map.groupBy(listCandidates(field), (column) => rankColumn(column, field));
    ranks.delete(Number.POSITIVE_INFINITY);
    choose(field, ranks.get(Math.min(...ranks.keys()))?.sort((a, b) => b.values.length - a.values.length) ?? []);
  }
  const byValues = ', which was chosen by its values';
  // A column with a likely name may have one value for all events, and another column their kinds.
  if ((columns.behavior?.distinctCount ?? 0) < 2 && !(columns.behavior && holdsEventNames(columns.behavior)))
    choose('behavior', listCandidates('behavior').filter(holdsEventNames), byValues);
  const orderNumbers = listCandidates('order').filter((column) => hasMostly(column, ORDER_NUMBER));
  if (!columns.order) choose('order', orderNumbers, byValues);
  if (!columns.user && !columns.anonymous) choose('user', listEmailColumns(listCandidates('user')), byValues);
  if (!columns.user && !columns.anonymous) choose('user', listIdColumns(listCandidates('user')), byValues);
  if (!columns.user && columns.anonymous) [columns.user, columns.anonymous] = [columns.anonymous, undefined];
  if (!columns.behavior && !columns.price && !columns.amount) {
    const decimals = listCandidates('amount').filter((column) => hasMostly(column, /^-?\d+[.,]\d\d$/));
    choose('amount', decimals, byValues);
  }

  const dimensions: ColumnGuess['dimensions'] = {};
  for (const column of listCandidates('user')) {
    const name = DIMENSION_WORDS.exec(column.words)?.[1];
    const hasFewValues = column.distinctCount <= Math.min(MAX_DIMENSION_VALUES, column.values.length / 2);
    if (name && column.distinctCount > 0 && hasFewValues) dimensions[name] ??= column;
  }
  return { profiles, columns, dimensions, doubts, decisions: [], guessBehavior };
}

/** The columns that hold e-mail addresses. */
export function listEmailColumns(profiles: readonly ColumnProfile[]): ColumnProfile[] {
  return profiles.filter((column) => !column.isRepeated && hasMostly(column, /^[^\s@]+@[^\s@]+$/));
}

/** The columns that hold times, the likeliest first. Those without a time's name count only if no other does. */
export function listTimeColumns(profiles: readonly ColumnProfile[]): ColumnProfile[] {
  const isNamed = (column: ColumnProfile) => Number.isFinite(rankColumn(column, 'time'));
  const holdsTimes = ({ values }: ColumnProfile) => guessTimeFormats(values).length > 0;
  const named = profiles.filter((column) => isNamed(column) && holdsTimes(column));
  return (named.length > 0 ? named : profiles.filter(holdsTimes)).sort(
    (a, b) =>
      Number(hasTimeOfDay(b)) - Number(hasTimeOfDay(a)) ||
      rankColumn(a, 'time') - rankColumn(b, 'time') ||
      b.distinctCount - a.distinctCount,
  );
}

function hasTimeOfDay({ values }: ColumnProfile): boolean {
  return values.some((value) => /\d{10}|\d:\d\d/.test(value) && !/[T ]00:00:00/.test(value));
}

function holdsEventNames({ values, distinctCount }: ColumnProfile): boolean {
  const behaviors = distinctCount <= MAX_EVENT_NAMES ? values.map(guessBehavior) : [];
  return behaviors.filter((behavior) => behavior !== 'other').length * 4 > values.length;
}

/** The columns of ids that repeat. A session's id is the last resort among names. */
function listIdColumns(profiles: ColumnProfile[]): ColumnProfile[] {
  const ids = profiles.filter((column) => hasMostly(column, /^[^\s.,]+(?:\.0+)?$|@/));
  const sessions = ids.filter(({ words }) => /\bsession(?: id)?$/.test(words));
  const repeating = ids.filter(({ values, distinctCount }) => distinctCount > 1 && distinctCount < values.length);
  return [sessions, repeating, ids].find((list) => list.length > 0) ?? [];
}
