import { type EventRecord, INVALID_JSON, isObject, parseEmbeddedJson } from '../../parse/record-paths.ts';

/** An adapter throws this for a cell of damaged JSON, which makes the row `malformed`. */
export class InvalidJsonError extends Error {}

/** A record's column by its name in lower case, or in upper case as Snowflake exports it. Empty text is undefined. */
export function readColumn(record: EventRecord, name: string): unknown {
  const value = record[name] ?? record[name.toUpperCase()] ?? '';
  return value === '' ? undefined : value;
}

/** The object or array that a column holds, itself or as JSON text. An empty object if it holds neither. */
export function readJsonColumn(record: EventRecord, name: string): EventRecord {
  const value = parseEmbeddedJson(readColumn(record, name));
  if (value === INVALID_JSON) throw new InvalidJsonError(`The column ${name} is not valid JSON.`);
  return isObject(value) ? value : {};
}
