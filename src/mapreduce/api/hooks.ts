import type { Sink } from './plan.ts';

/** Any number of records: a generator, an array, or nothing. */
// biome-ignore lint/suspicious/noConfusingVoidType: a hook that only has effects returns nothing
export type Records<T> = (Iterable<T> & object) | undefined | void;

/** What a set-up hook returns. Its closure holds the task's state. */
export interface Hooks<Arguments extends unknown[], Out> {
  each(...input: Arguments): Records<Out>;
  /** Runs once, after the task's last record. */
  finish?(): Records<Out>;
}

const ASYNC_MESSAGE = "A job's functions cannot be async, or return a promise.";
/** The source of a function with a block body and no `return`, or whose whole body is `undefined`. */
const RETURNS_NOTHING = /^(?![\s\S]*\breturn\b)[\s\S]*\}$|=>\s*(?:undefined|void 0)$/;

/** Passes each of a function's records to `next`. */
export function pushAll<T>(records: Records<T>, next: Sink<T>): void {
  if (Array.isArray(records)) for (let i = 0; i < records.length; i++) next.push(checkRecord(records[i]));
  else if (typeof records === 'object' && records !== null && Symbol.iterator in records) {
    for (const record of records) next.push(checkRecord(record));
  } else if (records !== undefined && records !== null) {
    rejectPromise(records);
    throw new TypeError(`Expected an array or a generator of records, and got ${Object(records).constructor?.name}.`);
  }
}

/** Returns a function that runs the final hook, then finishes `next`. */
export function createFinisher<T>(hooks: Pick<Hooks<never, T>, 'finish'>, next: Sink<T>): () => void {
  return () => {
    pushAll(hooks.finish?.(), next);
    next.finish();
  };
}

/** Throws for an async function, whose promise would be taken for a record or for true. */
export function requireSynchronous<F extends (...input: never) => unknown>(fn: F): F {
  if (fn.constructor.name.startsWith('Async')) throw new TypeError(ASYNC_MESSAGE);
  return fn;
}

/** Throws if the function of `operation` returned a promise or `undefined`. */
export function checkResult<T>(result: T, operation: string): T {
  if (result === undefined) throw createUndefinedError(operation);
  rejectPromise(result);
  return result;
}

/**
 * Returns a check for a function whose `undefined` may mean false or no records, as with `(row) => row.coupon`. It
 * throws for a promise, and for `undefined` from a function that cannot return anything else.
 */
export function createOptionalResultCheck(fn: (...input: never) => unknown, operation: string): <T>(result: T) => T {
  requireSynchronous(fn);
  const source = String(fn);
  const returnsNothing = !source.includes('[native code]') && RETURNS_NOTHING.test(source);
  return (result) => {
    if (returnsNothing && result === undefined) throw createUndefinedError(operation);
    rejectPromise(result);
    return result;
  };
}

/** Throws unless a record is a `[key, value]` pair. */
export function checkPair(record: unknown): void {
  if (!Array.isArray(record) || record.length !== 2) {
    throw new TypeError(`Expected a [key, value] pair, and got ${String(JSON.stringify(record)).slice(0, 80)}.`);
  }
}

/** Throws for a promise. */
export function rejectPromise(value: unknown): void {
  if (typeof value !== 'object' || !(value instanceof Promise)) return;
  // An unhandled rejection would replace this error.
  value.catch(() => {});
  throw new TypeError(ASYNC_MESSAGE);
}

function checkRecord<T>(record: T): T {
  if (record === undefined) throw new TypeError('A record is undefined. Use null for a missing value.');
  rejectPromise(record);
  return record;
}

function createUndefinedError(operation: string): TypeError {
  return new TypeError(`The function of ${operation} returned undefined. Is a return statement missing?`);
}
