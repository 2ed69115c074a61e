/**
 * As `JSON.stringify`, but a set becomes an array, a map an object, and a bigint a number with all its digits. A value
 * that would silently become `null` or `{}`, such as NaN or a promise, is an error.
 */
export function formatJson(value: unknown): string {
  // A replacer halves the speed, so it is used only where it is needed.
  return JSON.stringify(value ?? null, needsReplacer(value) ? replaceValue : undefined);
}

function needsReplacer(value: unknown): boolean {
  if (typeof value === 'number') return !Number.isFinite(value);
  if (typeof value !== 'object' || value === null) return typeof value === 'bigint';
  if (Array.isArray(value)) return value.some(needsReplacer);
  if (value instanceof Date) return Number.isNaN(value.getTime());
  if (Symbol.iterator in value || value instanceof Promise) return true;
  for (const name in value) if (needsReplacer((value as Record<string, unknown>)[name])) return true;
  return false;
}

function replaceValue(this: Record<string, unknown>, name: string, value: unknown): unknown {
  if (typeof value === 'bigint') return (JSON as JSON & { rawJSON(text: string): unknown }).rawJSON(`${value}`);
  const isInvalidDate = value === null && this[name] instanceof Date;
  if (isInvalidDate || value instanceof Promise || (typeof value === 'number' && !Number.isFinite(value)))
    throw new TypeError(`${this[name]} cannot be written as JSON${name === '' ? '' : `, in the field ${name}`}.`);
  if (value instanceof Map) return Object.fromEntries(value);
  return typeof value === 'object' && value !== null && Symbol.iterator in value
    ? [...(value as Iterable<unknown>)]
    : value;
}
