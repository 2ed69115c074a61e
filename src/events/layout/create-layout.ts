import { type Field, type FieldMap, LINE_FIELDS, listFieldEntries } from '../fields.ts';
import type { InputColumn } from './input-columns.ts';
import { type JsonLayout, normalizeName } from './layout.ts';
import { isRanked, listColumnSpecs, type SourceMatch } from './match-source.ts';

type RecordPaths = Pick<JsonLayout, 'paths' | 'lateKeys' | 'mayHaveSeveralLines'>;

/** The fields that a match reads from constants and directories. */
export function getConstants({ columns }: SourceMatch): FieldMap<string> {
  return mapFields(columns, ([{ constant }]) => constant);
}

/** The position of each other field in a delimited row. */
export function getColumnIndexes({ columns }: SourceMatch): FieldMap<number> {
  return mapFields(columns, ([{ index }]) => index);
}

/** Whether each field is one column of a row, so that the row need not become a record. */
export function isFlatMatch({ source, columns }: SourceMatch): boolean {
  // Of a list of names, a user's source takes the first that a file has, and a vendor's the first that has a value.
  const isFlat = (found: InputColumn[]) =>
    found[0].path.length <= 1 && !found[0].isRepeated && (found.length === 1 || !source.isVendor);
  return !source.transform && !source.adapter && listFieldEntries(columns).every(([, found]) => isFlat(found));
}

/** The paths of a file whose header or schema lists all of its columns. */
export function getListedMapping(match: SourceMatch): RecordPaths {
  const constants = getConstants(match);
  const entries = listFieldEntries(match.columns).filter(([field]) => !(field in constants));
  const paths = Object.fromEntries(entries.map(([field, found]) => [field, found.map(({ path }) => path)]));
  return { paths, mayHaveSeveralLines: mayHaveSeveralLines(match, paths) };
}

/**
 * How records give each other field. A sample of records may lack a key that later ones have, so a path that the source
 * names is read whether or not it was seen, and a usual name is watched for.
 */
export function getRecordMapping(match: SourceMatch, inputColumns: readonly InputColumn[]): RecordPaths {
  const constants = getConstants(match);
  const paths: FieldMap<string[][]> = {};
  const lateKeys: Record<string, Field> = {};
  const seenNames = new Set(inputColumns.map(({ path }) => normalizeName(path.join(''))));
  for (const [field, spec] of listColumnSpecs(match.source)) {
    if (field in constants) continue;
    const found = (match.columns[field] ?? []).map(({ path }) => path);
    if (Array.isArray(spec)) paths[field] = listNamedPaths(spec, found);
    else if (found.length > 0) paths[field] = found;
    if (field === 'date') continue;
    const usualNames = isRanked(spec) ? spec.rankedNames.slice(0, found.length > 0 ? 1 : 3).flat() : [];
    for (const name of usualNames.map(normalizeName)) if (!seenNames.has(name)) lateKeys[name] = field;
    for (const path of paths[field] ?? []) if (path.length === 1) lateKeys[normalizeName(path[0])] = field;
  }
  return { paths, lateKeys, mayHaveSeveralLines: mayHaveSeveralLines(match, paths) };
}

/** Each name as the sample spells it, and then as the source does. */
function listNamedPaths(names: string[], found: string[][]): string[][] {
  const paths = names.flatMap((name) => {
    const seen = found.filter((path) => normalizeName(path.join('')) === normalizeName(name));
    const exact = seen.filter((path) => path.join('.') === name);
    return exact.length > 0 ? exact : [...seen, name.split('.')];
  });
  return [...new Map(paths.map((path) => [JSON.stringify(path), path])).values()];
}

function mayHaveSeveralLines({ columns }: SourceMatch, paths: FieldMap<string[][]>): boolean {
  return LINE_FIELDS.some(
    (field) => paths[field]?.some((path) => path.length > 1) || columns[field]?.some(({ isRepeated }) => isRepeated),
  );
}

function mapFields<Value>(columns: FieldMap<InputColumn[]>, select: (found: InputColumn[]) => Value | undefined) {
  const entries = listFieldEntries(columns).map(([field, found]) => [field, select(found)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as FieldMap<Value>;
}
