// What a path such as `properties.products.price` means in a record.
import { parseExactIntegers } from '../layout/split-line.ts';

/** A row as JSON or a transform gives it. */
export type EventRecord = Record<string, unknown>;

/** What `parseEmbeddedJson` returns for text that starts as JSON does, and is not valid. */
export const INVALID_JSON = Symbol('invalid JSON');

/** Several paths lead through one cell, so the last few results are kept. */
const embeddedCache = new Map<string, unknown>();
const MAX_CACHED_TEXTS = 8;

/** Whether text starts as a JSON object or array does. */
export function startsAsJson(text: string): boolean {
  const first = text[0];
  return first === '{' || first === '[' || ((first <= ' ' || first > '~') && /^\s*[[{]/.test(text));
}

/** The object or array that a string holds as JSON. Any other value is returned as it is. */
export function parseEmbeddedJson(value: unknown): unknown {
  if (typeof value !== 'string' || !startsAsJson(value)) return value;
  if (embeddedCache.size >= MAX_CACHED_TEXTS) embeddedCache.clear();
  return embeddedCache.getOrInsertComputed(value, () => {
    try {
      return parseExactIntegers(value);
    } catch {
      return INVALID_JSON;
    }
  });
}

/** Whether a value is a list of `{ key, value }` entries, such as GA4's `event_params`, which is read as an object. */
export function isEntryList(value: unknown): value is { key: string; value: unknown }[] {
  return Array.isArray(value) && isObject(value[0]) && typeof value[0].key === 'string' && 'value' in value[0];
}

/** The member of an object or of a list of entries. */
export function getMember(parent: unknown, key: string): unknown {
  if (isEntryList(parent)) return parent.find((entry) => entry?.key === key)?.value;
  return isObject(parent) && Object.hasOwn(parent, key) ? parent[key] : undefined;
}

/** Whether a value is an object or an array. */
export function isObject(value: unknown): value is EventRecord {
  return typeof value === 'object' && value !== null;
}
