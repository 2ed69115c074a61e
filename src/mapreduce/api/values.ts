import type { ValueReader } from '../shuffle/value-reader.ts';

/** A key's values. They are streamed, so they can be read only once. */
export type Values<V> = IteratorObject<V, undefined>;

/** The iterator helpers that use all remaining values. After `take` or `find`, the rest may still be read. */
const CONSUMING_HELPERS = [
  'drop',
  'every',
  'filter',
  'flatMap',
  'forEach',
  'map',
  'reduce',
  'some',
  'toArray',
] as const;

/** Iterates over a key's values, and throws on a second pass, which would otherwise be silently empty. */
export abstract class SinglePassValues<V> extends Iterator<V, undefined> {
  protected isExhausted = false;
  #hasLoop = false;
  #isConsumed = false;

  static {
    for (const name of [...CONSUMING_HELPERS, 'take', 'find'] as const) {
      const helper = Iterator.prototype[name];
      const isConsuming = name !== 'take' && name !== 'find';
      function checkedHelper(this: SinglePassValues<unknown>, ...args: unknown[]): unknown {
        this.#checkUnread();
        this.#isConsumed = isConsuming;
        return Reflect.apply(helper, this, args);
      }
      Object.defineProperty(SinglePassValues.prototype, name, { value: checkedHelper });
    }
  }

  override [Symbol.iterator](): this {
    this.#checkUnread();
    this.#hasLoop = true;
    return this;
  }

  #checkUnread(): void {
    if (this.#isConsumed || (this.#hasLoop && this.isExhausted))
      throw new TypeError('Values can be read once only. Keep them with values.toArray().');
  }
}

/** Values that are decoded as they are read. */
export class StreamedValues<V> extends SinglePassValues<V> {
  readonly #batches: Iterator<Buffer>;
  readonly #reader: ValueReader;

  constructor(batches: Iterable<Buffer>, reader: ValueReader) {
    super();
    this.#batches = batches[Symbol.iterator]();
    this.#reader = reader;
    reader.close();
  }

  next(): IteratorResult<V, undefined> {
    const done = !this.#reader.hasNext && !this.#openNextBatch();
    return { done, value: done ? undefined : this.#reader.read() } as IteratorResult<V, undefined>;
  }

  #openNextBatch(): boolean {
    const { done, value } = this.#batches.next();
    if (done) this.isExhausted = true;
    else this.#reader.open(value);
    return !done;
  }
}

/** Values that are in memory. */
export class BufferedValues<V> extends SinglePassValues<V> {
  readonly #values: V[];
  #index = 0;

  constructor(values: V[]) {
    super();
    this.#values = values;
  }

  next(): IteratorResult<V, undefined> {
    const done = this.#index === this.#values.length;
    this.isExhausted = done;
    return { done, value: done ? undefined : this.#values[this.#index++] } as IteratorResult<V, undefined>;
  }
}
