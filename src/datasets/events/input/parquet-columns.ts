import {
  type DuckDBConnection,
  DuckDBListType,
  DuckDBMapType,
  DuckDBStructType,
  type DuckDBType,
  quotedIdentifier,
  quotedString,
} from '@duckdb/node-api';
import type { InputColumn } from '../../../events/layout/input-columns.ts';
import { renderSql } from '../../../support/sql-templates.ts';

type Member = [key: string, expression: string, type: DuckDBType];

/** A top-level column of a Parquet file. */
export interface ParquetColumn {
  name: string;
  type: DuckDBType;
  /** An INT96 or legacy timestamp, which is in UTC though DuckDB gives it no zone. */
  isUtc: boolean;
  /** Of a column of text: the first value that is not empty, among the first rows. */
  sample?: string;
}

/** The top-level columns of the file in the connection's variable `source`. */
export async function readParquetColumns(connection: DuckDBConnection): Promise<ParquetColumn[]> {
  const result = await connection.run("from read_parquet(getvariable('source'), hive_partitioning = false) limit 0");
  const listNames = (type: RegExp) =>
    result.columnNames().filter((_, index) => type.test(String(result.columnType(index))));
  // Each statement takes milliseconds, which add up over many small files.
  const readColumns = async (template: string, names: string[]) =>
    names.length === 0 ? [] : (await connection.runAndReadAll(renderSql(template, { names }))).getColumns();
  const [timestampNames, textNames] = [listNames(/^TIMESTAMP(_\w+)?$/), listNames(/^VARCHAR$/)];
  const [utcNames = []] = await readColumns('parquet/utc-columns', timestampNames);
  const samples = await readColumns('parquet/text-samples', textNames);
  return result.columnNames().map((name, index) => ({
    name,
    type: result.columnType(index),
    isUtc: timestampNames.includes(name) && utcNames.includes(name),
    sample: samples[textNames.indexOf(name)]?.find(Boolean)?.toString(),
  }));
}

/** Every path through the columns' structs and lists. */
export function listParquetPaths(columns: readonly ParquetColumn[]): InputColumn[] {
  const visit = (path: string[], type: DuckDBType, isRepeated: boolean, sample = ''): InputColumn[] => {
    if (type instanceof DuckDBMapType || getEntryValueType(type))
      return [{ path, isRepeated, isObject: true, hasAnyMembers: true }];
    if (type instanceof DuckDBListType) return visit(path, type.valueType, true);
    // The sample tells a column of times of day, which needs a date beside it.
    if (String(type) === 'TIME') return [{ path, isRepeated, sample: '00:00' }];
    if (!(type instanceof DuckDBStructType))
      return [
        { path, isRepeated, sample, ...(!/^(VARCHAR|BLOB|JSON)$/.test(String(type)) && { hasAnyMembers: false }) },
      ];
    const members = type.entryNames.flatMap((name, index) =>
      visit([...path, name], type.entryTypes[index], isRepeated),
    );
    return [{ path, isRepeated, isObject: true }, ...members];
  };
  return columns.flatMap(({ name, type, sample }) => visit([name], type, false, sample));
}

/** As `selectPaths`, for a top-level column. */
export function selectColumn({ name, type, isUtc }: ParquetColumn, paths?: string[][]): string {
  return isUtc ? `${quotedIdentifier(name)}::varchar || 'Z'` : selectPaths(quotedIdentifier(name), type, paths);
}

/** An SQL expression for the value of a key in a list of `{ key, value }` entries. */
export function selectEntry(entries: string, key: string): string {
  return `list_filter(${entries}, lambda e: e.key = ${quotedString(key)})[1].value`;
}

/** An SQL expression for a value with only the members on these paths, or with all of them where there are no paths. */
export function selectPaths(value: string, type: DuckDBType, paths?: string[][], depth = 0): string {
  if (String(type) === 'BLOB') return `coalesce(try(decode(${value})), lower(hex(${value})))`;
  const entryType = getEntryValueType(type);
  if (entryType && paths) {
    const keys = [...new Set(paths.map(([key]) => key))];
    return selectMembers(
      keys.map((key) => [key, selectEntry(value, key), entryType]),
      paths,
      depth,
    );
  }
  if (type instanceof DuckDBListType)
    return `list_transform(${value}, lambda x${depth}: ${selectPaths(`x${depth}`, type.valueType, paths, depth + 1)})`;
  if (!(type instanceof DuckDBStructType) || !paths) return value;
  const members = type.entryNames.map(
    (key, index): Member => [key, `${value}[${quotedString(key)}]`, type.entryTypes[index]],
  );
  return selectMembers(members, paths, depth);
}

/** A struct of the members that some path leads through. */
function selectMembers(members: Member[], paths: string[][], depth: number): string {
  const selected = members.flatMap(([key, value, type]) => {
    const memberPaths = paths.filter(([first]) => first === key).map((path) => path.slice(1));
    return memberPaths.length === 0 ? [] : `${quotedString(key)}: ${selectPaths(value, type, memberPaths, depth)}`;
  });
  return selected.length > 0 ? `{${selected.join(', ')}}` : 'null';
}

/** The type of the values, if this is a list of `{ key, value }` entries. */
export function getEntryValueType(type: DuckDBType): DuckDBType | undefined {
  const entry = type instanceof DuckDBListType ? type.valueType : undefined;
  const isEntry = entry instanceof DuckDBStructType && entry.entryNames.join() === 'key,value';
  return isEntry && String(entry.entryTypes[0]) === 'VARCHAR' ? entry.entryTypes[1] : undefined;
}
