import { InputError } from '../../support/errors.ts';
import { formatList } from '../../support/format.ts';
import { LocalClock } from '../clock.ts';
import { type Field, type FieldMap, getFieldName, listFieldEntries } from '../fields.ts';
import type { EventSettings } from '../model.ts';
import { TimeReader, UNREADABLE } from '../parse/time.ts';
import { isAmbiguousDate, joinDateAndTime } from '../parse/time-spelling.ts';
import type { SourceOptions } from '../sources/source.ts';
import { describeMissingField, quoteExcerpt } from './choose-source.ts';
import { isFlatMatch } from './create-layout.ts';
import { getColumnName, type InputColumn } from './input-columns.ts';
import { type Layout, listMappedFields } from './layout.ts';
import { isRanked, listColumnSpecs } from './match-source.ts';
import type { SniffedFile } from './sniff.ts';

/** A Unix time below this many seconds, in 1973, is more likely a date such as 20250303. */
const MIN_PLAUSIBLE_SECONDS = 1e8;
const MIN_UNREADABLE_ROWS = 10;
/** Days since 1899, for the years 1982 to 2064. */
const SPREADSHEET_DATE = /^[3-5]\d{4}(?:\.\d+)?$/;

/** A file and what its first lines show. */
export type NamedFile = SniffedFile & { name: string };

/** The name of the one source of a run's files. */
export function getSharedSource(files: readonly NamedFile[]): string {
  const [first, ...others] = files.filter(({ isRecognized }) => isRecognized);
  if (!first) {
    const names = formatList(files.map(({ name }) => name));
    throw new InputError(
      `${names}: found neither a known header nor rows of user_id,item_id,category_id,behavior,ts. ` +
        'For any other shape, a source can have a "transform".',
    );
  }
  const other = others.find(({ match }) => match.name !== first.match.name);
  if (!other) return first.match.name;
  throw new InputError(
    `The files of one run must share a source, but ${first.name} is ${first.match.name} and ${other.name} is ${other.match.name}. ` +
      'Run them separately, or leave one out with "exclude" in the config.',
  );
}

/** Throws if the user named a column that no file has. JSON may have it after its first lines, and a category may be absent. */
export function requireNamedColumns(files: readonly NamedFile[], overrides: SourceOptions): void {
  const [first] = files.filter(({ isRecognized }) => isRecognized);
  const { source } = first.match;
  const dimensions = Object.keys(source.dimensions ?? {});
  const mappedFields = new Set(files.flatMap(({ layout }) => listMappedFields(layout)));
  for (const [field] of listColumnSpecs(source)) {
    const isUsersDimension =
      field.startsWith('dimension') && getFieldName(field, dimensions) in (overrides.dimensions ?? {});
    if (mappedFields.has(field) || field === 'category' || !(source.isUserDefined || isUsersDimension)) continue;
    throw new InputError(`${first.name}: ${describeMissingField(first.match, field, first.inputColumns)}`);
  }
}

/** The files' layouts. Where the only ids have a usual name such as `visitor_id`, they are the users. */
export function listLayouts(files: readonly SniffedFile[]): Layout[] {
  const hasOnlyAnonymousIds = files.every(
    ({ match, isRecognized }) => !isRecognized || (isRanked(match.source.columns.user) && !match.columns.user),
  );
  const rename = <Value>(map: FieldMap<Value>): FieldMap<Value> => {
    const { anonymous, ...others } = map;
    return anonymous === undefined ? map : { user: anonymous, ...others };
  };
  return files.map(({ layout }): Layout => {
    if (!hasOnlyAnonymousIds) return layout;
    const lateKeys = Object.entries(layout.lateKeys ?? {}).filter(
      ([, field]) => field !== 'user' && field !== 'anonymous',
    );
    const renamed = { ...layout, constants: rename(layout.constants), lateKeys: Object.fromEntries(lateKeys) };
    if (renamed.paths) renamed.paths = rename(renamed.paths);
    return renamed.format === 'delimited' ? { ...renamed, columns: rename(renamed.columns) } : renamed;
  });
}

/** Each field and the columns that it is read from, such as `user=user_id`. */
export function describeColumns(files: readonly SniffedFile[], { dimensions, fields }: EventSettings): string[] {
  const columnNames = new Map<Field, Set<string>>();
  for (const { match, layout } of files.filter(({ isRecognized }) => isRecognized)) {
    // A path that a source names is read even if the first records lack it.
    const unseen = listFieldEntries(layout.paths ?? {}).filter(([field]) => !match.columns[field]);
    const unseenColumns = unseen.map(([field, paths]): [Field, InputColumn[]] => [
      field,
      paths.map((path) => ({ path })),
    ]);
    for (const [field, columns] of [...listFieldEntries(match.columns), ...unseenColumns]) {
      const [{ path, constant }] = columns;
      const readColumns = columns.slice(0, isFlatMatch(match) && !layout.paths ? 1 : undefined);
      const names = path.length === 0 ? [quoteExcerpt(constant ?? '')] : readColumns.map(getColumnName);
      const shownField = field === 'anonymous' && !fields.includes(field) ? 'user' : field;
      for (const name of names) columnNames.getOrInsert(shownField, new Set()).add(name);
    }
  }
  return [...columnNames].map(([field, names]) => `${getFieldName(field, dimensions)}=${[...names].join('|')}`);
}

/** Throws if none of a file's first times can be read, since the cause is then their format. */
export function requireReadableTimes(files: readonly NamedFile[], settings: EventSettings): void {
  const reader = new TimeReader(new LocalClock('UTC'), settings.timeFormat);
  const isReadable = (time: string): boolean =>
    reader.readText(time) > (/^\d+(?:\.\d+)?$/.test(time) ? MIN_PLAUSIBLE_SECONDS : UNREADABLE);
  const samples = files.map(({ name, sampleRows, layout }) => {
    const times = sampleRows.map(({ values }) => joinDateAndTime({ ...values, ...layout.constants })).filter(Boolean);
    return { name, times, hasReadableTime: times.some(isReadable) };
  });
  // Beside files that can be read, a few bad rows are left to the gate.
  const minRows = samples.some(({ hasReadableTime }) => hasReadableTime) ? MIN_UNREADABLE_ROWS : 1;
  const { name, times } =
    samples.find(
      (sample) => !sample.hasReadableTime && (sample.times.length >= minRows || sample.times.some(isAmbiguousDate)),
    ) ?? {};
  if (!times) return;
  if (SPREADSHEET_DATE.test(times[0])) {
    throw new InputError(
      `${name} has times such as ${quoteExcerpt(times[0])}, which look like a spreadsheet's day numbers. ` +
        'Format the column as a date before saving it, or convert it in a transform.',
    );
  }
  if (isAmbiguousDate(times[0]) && settings.timeFormat === 'auto') {
    throw new InputError(
      `${name} has dates such as ${quoteExcerpt(times[0])}, where the day or the month may come first. ` +
        'Set "timeFormat" in the config to day-first or month-first.',
    );
  }
  throw new InputError(
    `${name} has times such as ${quoteExcerpt(times[0])}, which timeFormat "${settings.timeFormat}" does not read. ` +
      'Set "timeFormat" in the config to their pattern, such as "dd/MMM/yyyy:HH:mm:ss xx" or "yyyyMMdd".',
  );
}
