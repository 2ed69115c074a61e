import { type Field, type FieldMap, isLineField, listFieldEntries } from '../fields.ts';
import { startsAsJson } from '../parse/record-paths.ts';
import type { ColumnSpec, Source } from '../sources/source.ts';
import { getColumnName, type InputColumn } from './input-columns.ts';
import { normalizeName } from './layout.ts';

/** Matches a time that starts with its hour, and so has no date. */
export const TIME_OF_DAY = /^\d{1,2}:\d\d/;

type ColumnsByName = Map<string, InputColumn[]>;

const groupedColumns = new WeakMap<readonly InputColumn[], ColumnsByName>();

/** How a source's fields map to one file's columns. */
export interface SourceMatch {
  name: string;
  source: Source;
  /** Each field's columns, in the order of the source's alternatives. A field that has none is absent. */
  columns: FieldMap<InputColumn[]>;
  /** The fields for which several columns are as likely. */
  ambiguous: FieldMap<InputColumn[]>;
  /** Whether there is a user or an anonymous id, an event name and a time. */
  isComplete: boolean;
  /** Whether the columns that identify the source are there too. */
  isRecognized: boolean;
}

/** A source's specs for its fields and dimensions. */
export function listColumnSpecs({ columns, dimensions = {} }: Source): [Field, ColumnSpec][] {
  const dimensionSpecs = Object.values(dimensions).map((spec, index): [Field, ColumnSpec] => [
    `dimension${index}`,
    spec,
  ]);
  return [...listFieldEntries(columns), ...dimensionSpecs];
}

/** Matches a source to a file's columns, in any letter case or word style. A directory counts only where no column does. */
export function matchSource(name: string, source: Source, inputColumns: readonly InputColumn[]): SourceMatch {
  const byName = groupByName(inputColumns);
  const matches = listForms(source).map((form) => matchForm(name, form, inputColumns, byName));
  return (
    matches.find(({ isRecognized }) => isRecognized) ??
    matches.sort((a, b) => countFoundFields(b) - countFoundFields(a))[0]
  );
}

/** Whether `matchSource` may recognize the source. It is far faster than the match. */
export function mayRecognize(source: Source, inputColumns: readonly InputColumn[]): boolean {
  return listForms(source).some((form) => hasRequiredColumns(form, groupByName(inputColumns)));
}

/** The number of a source's fields that a match reads from the file. */
export function countFoundFields({ columns }: SourceMatch): number {
  return listFieldEntries(columns).filter(([field, [{ path }]]) => path.length > 0 && !field.startsWith('dimension'))
    .length;
}

function listForms(source: Source): Source[] {
  return [source, ...(source.otherForms ?? []).map((form) => ({ ...source, ...form }))];
}

function groupByName(inputColumns: readonly InputColumn[]): ColumnsByName {
  return groupedColumns.getOrInsertComputed(inputColumns, () =>
    Map.groupBy(inputColumns, (column) => normalizeName(getColumnName(column))),
  );
}

function hasRequiredColumns({ requiredColumns = [] }: Source, byName: ColumnsByName): boolean {
  return requiredColumns.every((names) => names.some((name) => byName.has(normalizeName(name))));
}

function matchForm(
  name: string,
  source: Source,
  inputColumns: readonly InputColumn[],
  byName: ColumnsByName,
): SourceMatch {
  const columns: SourceMatch['columns'] = {};
  const ambiguous: SourceMatch['ambiguous'] = {};
  for (const [field, spec] of listColumnSpecs(source)) {
    const findColumns = (columnName: string, isConstant: boolean): InputColumn[] => {
      if (source.adapter && columnName.startsWith('derived.')) return [{ path: columnName.split('.') }];
      const named = byName.get(normalizeName(columnName));
      if (!named && (isConstant || !columnName.includes('.'))) return [];
      const found = (named ?? []).filter(
        (column) =>
          (column.hasPlainValue || (!column.isObject && (isLineField(field) || !column.isRepeated))) &&
          (column.constant !== undefined) === isConstant,
      );
      const exact = found.filter((column) => getColumnName(column) === columnName);
      if (found.length === 0 && !isConstant) return findInnerColumn(columnName, byName);
      return exact.length > 0 ? exact : found;
    };
    let groups = findGroups(spec, inputColumns, (columnName) => findColumns(columnName, false));
    if (groups.length === 0) groups = findGroups(spec, inputColumns, (columnName) => findColumns(columnName, true));
    if (groups.length === 0) continue;
    columns[field] = isRanked(spec) ? groups[0].slice(0, 1) : [...new Set(groups.map(([first]) => first))];
    if (groups[0].length > 1 && !source.isVendor) ambiguous[field] = groups[0];
  }
  // A usual date column counts only beside a time column that holds no date.
  if (isRanked(source.columns.date) && !TIME_OF_DAY.test(columns.time?.[0].sample ?? '')) {
    delete columns.date;
    delete ambiguous.date;
  }
  const isComplete = Boolean((columns.user ?? columns.anonymous) && columns.behavior && columns.time);
  return {
    name,
    source,
    columns,
    ambiguous,
    isComplete,
    isRecognized: isComplete && hasRequiredColumns(source, byName),
  };
}

/** Whether a spec holds the usual names, from which we choose, rather than names that a source gives. */
export function isRanked(spec: ColumnSpec | undefined): spec is { rankedNames: string[][] } {
  return typeof spec === 'object' && 'rankedNames' in spec;
}

/** A path into a column whose members a header or schema does not list: one of JSON text, a map, or a list of entries. */
function findInnerColumn(columnName: string, byName: ColumnsByName): InputColumn[] {
  const keys = columnName.split('.');
  for (let length = keys.length - 1; length > 0; length--) {
    const outer = byName.get(normalizeName(keys.slice(0, length).join('')))?.find(mayHaveAnyMembers);
    if (outer) return [{ path: [...outer.path, ...keys.slice(length)] }];
  }
  return [];
}

function mayHaveAnyMembers({ hasAnyMembers, isObject, constant, sample }: InputColumn): boolean {
  return hasAnyMembers ?? (!isObject && constant === undefined && (!sample || startsAsJson(sample)));
}

/** The columns of each alternative or rank that has any. */
function findGroups(
  spec: ColumnSpec,
  inputColumns: readonly InputColumn[],
  findColumns: (name: string) => InputColumn[],
): InputColumn[][] {
  if (typeof spec === 'number') return inputColumns.filter(({ index }) => index === spec - 1).map((column) => [column]);
  if ('value' in spec) return [[{ path: [], constant: spec.value }]];
  const groups = isRanked(spec) ? spec.rankedNames : spec.map((name) => [name]);
  return groups.map((names) => [...new Set(names.flatMap(findColumns))]).filter((group) => group.length > 0);
}
