// DuckDB writes delimited text about twice as fast as JSON, and the mappers read it faster too.
import { DuckDBListType, DuckDBStructType, type DuckDBType, quotedIdentifier, quotedString } from '@duckdb/node-api';
import { type Field, isLineField, LINE_FIELDS, listFieldEntries } from '../../../events/fields.ts';
import { getConstants, isFlatMatch } from '../../../events/layout/create-layout.ts';
import type { SourceMatch } from '../../../events/layout/match-source.ts';
import { renderSql } from '../../../support/sql-templates.ts';
import { getEntryValueType, type ParquetColumn, selectColumn, selectEntry, selectPaths } from './parquet-columns.ts';

const NESTED_TYPES = /^(STRUCT|MAP|UNION|JSON|VARIANT)|\]$/;

/** A column of the working copy. */
export interface CopiedColumn {
  field: Field;
  /** DuckDB's type of the value. */
  type: string;
  /** The SQL expression that reads it. */
  value: string;
}

/** A file's fields as one value each. Those of a line are the first line's. */
export interface FlatColumns {
  columns: CopiedColumn[];
  /** Where a list holds an event's lines: the SQL expression for `DelimitedLayout.hasExtraLines`. */
  extraLines?: string;
}

/** The scalar at the end of a path. Where the path leads through `list`, `select` takes one of its elements. */
interface Leaf {
  type: string;
  list?: string;
  select(element: string): string;
}

/** The fields as flat columns, unless a path needs the record reader: one into JSON text or a map, or through several lists. */
export function flattenColumns(columns: readonly ParquetColumn[], match: SourceMatch): FlatColumns | undefined {
  const constants = getConstants(match);
  const mapped = listFieldEntries(match.columns).filter(([field]) => !(field in constants));
  const findColumn = ([name]: string[]) => columns.find((column) => column.name === name) as ParquetColumn;
  if (isFlatMatch(match)) {
    const flat = mapped.map(([field, [{ path }]]) => [field, findColumn(path)] as const);
    return { columns: flat.map(([field, column]) => ({ field, type: `${column.type}`, value: selectColumn(column) })) };
  }
  const leaves = new Map<Field, Leaf[]>();
  for (const [field, found] of mapped) {
    const alternatives = found.map(({ path }) => findColumnLeaf(findColumn(path), path.slice(1)));
    if (!alternatives.every((leaf) => leaf !== undefined)) return undefined;
    leaves.set(field, alternatives);
  }
  const list = [...leaves.values()].flat().find((leaf) => leaf.list)?.list;
  const hasOneListOfLines = leaves
    .entries()
    .every(([field, found]) => found.every((leaf) => leaf.list === (isLineField(field) ? list : undefined)));
  if (!hasOneListOfLines || (list && Object.keys(constants).some(isLineField))) return undefined;

  const lineValues = LINE_FIELDS.map((field) => selectFirstValue(leaves.get(field) ?? [], 'line').value);
  return {
    columns: Array.from(leaves, ([field, found]) => ({ field, ...selectFirstValue(found, `${list}[1]`) })),
    extraLines: list && renderSql('parquet/extra-lines', { list, values: lineValues }),
  };
}

function findColumnLeaf(column: ParquetColumn, path: string[]): Leaf | undefined {
  if (!column.isUtc) return findLeaf(() => quotedIdentifier(column.name), column.type, path);
  return path.length === 0 ? { type: `${column.type}`, select: () => selectColumn(column) } : undefined;
}

function findLeaf(select: Leaf['select'], type: DuckDBType, path: string[], list?: string): Leaf | undefined {
  const [key, ...rest] = path;
  const entryType = getEntryValueType(type);
  if (type instanceof DuckDBListType && !entryType)
    return list ? undefined : findLeaf((element) => element, type.valueType, path, select(''));
  if (key === undefined)
    return NESTED_TYPES.test(`${type}`)
      ? undefined
      : { type: `${type}`, list, select: (element) => selectPaths(select(element), type) };
  if (entryType) return findLeaf((element) => selectEntry(select(element), key), entryType, rest, list);
  const memberType = type instanceof DuckDBStructType ? type.entryTypes[type.entryNames.indexOf(key)] : undefined;
  return memberType && findLeaf((element) => `${select(element)}[${quotedString(key)}]`, memberType, rest, list);
}

/** The first of some leaves that has a value. */
function selectFirstValue(leaves: Leaf[], element: string): Omit<CopiedColumn, 'field'> {
  if (leaves.length === 1) return { type: leaves[0].type, value: leaves[0].select(element) };
  const texts = leaves.map(({ select }) => `nullif(trim((${select(element)})::varchar, ' ' || chr(9)), '')`);
  return { type: 'VARCHAR', value: `coalesce(${[...texts, 'null'].join(', ')})` };
}
