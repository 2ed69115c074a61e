import { formatList } from '../../support/format.ts';
import { type Field, getFieldName, listFieldEntries } from '../fields.ts';
import type { Source } from '../sources/source.ts';
import { getColumnName, type InputColumn } from './input-columns.ts';
import { normalizeName } from './layout.ts';
import {
  countFoundFields,
  isRanked,
  listColumnSpecs,
  matchSource,
  mayRecognize,
  type SourceMatch,
} from './match-source.ts';

const MAX_LISTED_COLUMNS = 20;
const REMEDY =
  'Run `millrace init` on the input to write a source for it. For any other shape, a source can have a "transform".';

/** The first source that the columns select. A source that is the only candidate needs no more than its fields. */
export function chooseSource(
  sources: Record<string, Source>,
  columns: readonly InputColumn[],
): SourceMatch | undefined {
  const entries = Object.entries(sources);
  for (const [name, source] of entries) {
    if (typeof source.columns.time === 'number') continue;
    if (entries.length > 1 && !source.isUserDefined && !mayRecognize(source, columns)) continue;
    const match = matchSource(name, source, columns);
    // A misspelt name in the user's source must not hand the file to a built-in one.
    const isNearMatch = match.isComplete || countFoundFields(match) * 4 >= Object.keys(source.columns).length * 3;
    if (source.isUserDefined && isNearMatch) return chooseUserSource(sources, columns);
    if (entries.length === 1 ? match.isComplete : match.isRecognized && !isFlatLookalike(match, sources, columns))
      return match;
  }
  return undefined;
}

/** Why no source reads these columns: the fields that the nearest one lacks, and their nearest candidates. */
export function describeMismatch(sources: Record<string, Source>, columns: readonly InputColumn[]): string {
  const matches = Object.entries(sources).map(([name, source]) => matchSource(name, source, columns));
  const userMatches = matches.filter((match) => match.source.isUserDefined && countFoundFields(match) > 0);
  const nearest =
    userMatches.sort((a, b) => countFoundFields(b) - countFoundFields(a))[0] ??
    matches.find(({ name }) => name === 'generic') ??
    matches[0];
  const idField = nearest.source.columns.user ? 'user' : 'anonymous';
  const required: Field[] = [...(nearest.columns.anonymous ? [] : [idField as Field]), 'behavior', 'time'];
  const problems = required
    .filter((field) => !nearest.columns[field])
    .map((field) => describeMissingField(nearest, field, columns));
  const names = columns.filter(({ isObject }) => !isObject).map((column) => quoteExcerpt(getColumnName(column)));
  const constantHint = nearest.columns.behavior
    ? ''
    : 'If every row is a purchase, a source can have behavior: { value: purchase }. ';
  return `no source has the columns ${formatList(names, ', ', MAX_LISTED_COLUMNS)}. ${problems.join(' ')} ${constantHint}${REMEDY}`;
}

/** Names a field that a source has no column for, and the columns whose names are nearest. */
export function describeMissingField(match: SourceMatch, field: Field, columns: readonly InputColumn[]): string {
  const spec = new Map(listColumnSpecs(match.source)).get(field);
  const expectedNames = Array.isArray(spec) ? spec : isRanked(spec) ? spec.rankedNames.flat() : [];
  const usedColumns = new Set(Object.values(match.columns).flat());
  const candidates = columns
    .filter((column) => !column.isObject && !usedColumns.has(column))
    .map((column) => ({
      column,
      score: Math.max(...[field, ...expectedNames].map((name) => measureSimilarity(name, column))),
    }))
    .filter(({ score }) => score >= 0.3)
    .sort((a, b) => b.score - a.score)
    .slice(0, 3)
    .map(({ column }) => quoteExcerpt(getColumnName(column)) + (column.isRepeated ? ' (inside an array)' : ''));
  const expected = Array.isArray(spec) ? ` (${spec.map(quoteExcerpt).join(' or ')})` : '';
  const fieldName = getFieldName(field, Object.keys(match.source.dimensions ?? {}));
  const nearest = candidates.length > 0 ? `; nearest: ${candidates.join(', ')}` : '';
  return `The source ${match.name} finds no column for "${fieldName}"${expected}${nearest}.`;
}

/** Names the first field for which several columns are as likely, if there is one. */
export function describeAmbiguity({ ambiguous }: SourceMatch): string | undefined {
  const [field, columns] = listFieldEntries(ambiguous)[0] ?? [];
  const names = columns?.map((column) => quoteExcerpt(getColumnName(column))).join(' and ');
  return (
    field &&
    `the columns ${names} are as likely to hold "${field}". Name the right one in a source; \`millrace init\` writes one.`
  );
}

/** The user's text, short and quoted, for a message. */
export function quoteExcerpt(text: string): string {
  return JSON.stringify(text.length > 80 ? `${text.slice(0, 80)}…` : text);
}

/** A flat export may share some of a vendor's names. It shows in an item column that the vendor's source would not read. */
function isFlatLookalike(
  match: SourceMatch,
  { generic }: Record<string, Source>,
  columns: readonly InputColumn[],
): boolean {
  if (!match.source.isVendor || !generic) return false;
  const {
    isComplete,
    columns: { item: [item] = [] },
  } = matchSource('generic', generic, columns);
  return isComplete && item?.path.length === 1 && !match.columns.item?.includes(item);
}

/** The first of the user's sources that is complete, unless it lacks its item column and a later one has its own. */
function chooseUserSource(sources: Record<string, Source>, columns: readonly InputColumn[]): SourceMatch | undefined {
  const matches = Object.entries(sources)
    .filter(([, source]) => source.isUserDefined && typeof source.columns.time !== 'number')
    .map(([name, source]) => matchSource(name, source, columns))
    .filter((match) => match.isComplete);
  return (matches[0]?.source.columns.item && matches.find((match) => match.columns.item)) || matches[0];
}

/** The share of pairs of adjacent characters that a name and a column's last key have in common. */
function measureSimilarity(name: string, { path }: InputColumn): number {
  const [a, b] = [name.split('.').at(-1) ?? '', path.at(-1) ?? ''].map(normalizeName).map((text) => {
    return new Set(Array.from(text.slice(1), (character, index) => text[index] + character));
  });
  return (2 * a.intersection(b).size) / (a.size + b.size || 1);
}
