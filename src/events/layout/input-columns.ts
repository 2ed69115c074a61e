import { type EventRecord, isEntryList, isObject, parseEmbeddedJson } from '../parse/record-paths.ts';
import { normalizeName } from './layout.ts';

const MAX_DEPTH = 8;
const MAX_COLUMNS = 10_000;
const HIVE_NULL_PARTITION = '__HIVE_DEFAULT_PARTITION__';

const partitionsByFile = new Map<string, EventRecord>();

/** Something in a file that a field can be read from. */
export interface InputColumn {
  /** One name, or the keys that lead to a nested value. */
  path: string[];
  /** Its position from 0, in a delimited file. */
  index?: number;
  /** The path leads through an array. */
  isRepeated?: boolean;
  /** In records: the number of keys that lead to the first such array. */
  arrayDepth?: number;
  /** It holds objects, whose members are columns too. */
  isObject?: boolean;
  /** Some record has one plain value here, whatever the others have. */
  hasPlainValue?: boolean;
  /** Its members are not known beforehand, as in a Parquet map or list of entries, so any path through it is a column. */
  hasAnyMembers?: boolean;
  /** The value of a `key=value` directory. */
  constant?: string;
  /** The first value that is not empty. */
  sample?: string;
}

interface ColumnNode {
  column: InputColumn;
  children: Map<string, ColumnNode>;
}

/** The name by which the config and messages refer to a column. */
export function getColumnName({ path }: InputColumn): string {
  return path.join('.');
}

/** The columns that the `key=value` directories of a file's path stand for. */
export function listPartitionColumns(file: string): InputColumn[] {
  const directories = file.split('/').slice(0, -1).reverse();
  const columns = directories.flatMap((directory): InputColumn[] => {
    const [, key, encoded] = /^([^=]+)=(.*)$/s.exec(directory) ?? [];
    if (key === undefined) return [];
    const value = encoded.replace(/(?:%[0-9a-f]{2})+/gi, (run) =>
      Buffer.from(run.replaceAll('%', ''), 'hex').toString(),
    );
    const constant = value === HIVE_NULL_PARTITION ? '' : value;
    return [{ path: [key], constant, sample: constant }];
  });
  return [...Map.groupBy(columns, ({ path }) => normalizeName(path[0])).values()].map(([innermost]) => innermost);
}

/** The same as a record. */
export function readPartitions(file: string): EventRecord {
  return partitionsByFile.getOrInsertComputed(file, () =>
    Object.fromEntries(listPartitionColumns(file).map(({ path, constant }) => [path[0], constant])),
  );
}

/** Every path that some of these records has, through JSON text too. `onValue` is given each value that is not empty. */
export function listRecordColumns(
  records: readonly EventRecord[],
  onValue?: (column: InputColumn, text: string) => void,
): InputColumn[] {
  const columns: InputColumn[] = [];
  const visitMembers = (parent: ColumnNode, members: EventRecord, arrayDepth?: number): void => {
    if (parent.column.path.length === MAX_DEPTH) return;
    for (const key of Object.keys(members)) {
      let node = parent.children.get(key);
      if (!node && columns.length < MAX_COLUMNS) {
        node = parent.children.getOrInsert(key, {
          column: { path: [...parent.column.path, key] },
          children: new Map(),
        });
        columns.push(node.column);
      }
      if (node) visitMember(node, members[key], arrayDepth);
    }
  };
  const visitMember = (node: ColumnNode, member: unknown, outerDepth?: number): void => {
    const { column } = node;
    const parsed = parseEmbeddedJson(member);
    const isEmbedded = typeof member === 'string' && isObject(parsed);
    const value = isEmbedded ? parsed : member;
    const isArray = Array.isArray(value) && !isEntryList(value);
    const arrayDepth = outerDepth ?? (isArray ? column.path.length : undefined);
    // Text that happens to be JSON can still be read as text.
    if (isEmbedded) column.sample ||= member;
    else if (arrayDepth) Object.assign(column, { isRepeated: true, arrayDepth });
    if (isArray) for (const element of value) visitElement(node, element, isEmbedded, arrayDepth);
    else if (!isEntryList(value)) visitElement(node, value, isEmbedded, arrayDepth);
    else
      visitElement(node, Object.fromEntries(value.map((entry) => [entry?.key, entry?.value])), isEmbedded, arrayDepth);
  };
  const visitElement = (node: ColumnNode, element: unknown, isEmbedded: boolean, arrayDepth?: number): void => {
    const { column } = node;
    if (isObject(element) && typeof element.toJSON !== 'function') {
      column.isObject ||= !isEmbedded;
      visitMembers(node, element, arrayDepth);
    } else if (!isEmbedded) {
      const text = element instanceof Date ? (element.toJSON() ?? '') : String(element ?? '');
      column.sample ||= text;
      if (text !== '' && arrayDepth === undefined) column.hasPlainValue = true;
      if (text !== '') onValue?.(column, text);
    }
  };
  const root: ColumnNode = { column: { path: [] }, children: new Map() };
  for (const record of records) visitMembers(root, record);
  return columns;
}
