import { compareByteRanges, findFieldEnd } from '../../formats/bytes/ascii.ts';
import { InputError } from '../../support/errors.ts';

/** A cursor over shuffled records, in key order. The current key lies in `bytes` until the next move. */
export interface Records {
  bytes: Buffer;
  keyStart: number;
  keyEnd: number;
  /** Moves to the first or next record. False at the end. */
  next(): boolean;
  value(): Buffer;
}

/** Calls `reduce` with each key and its values. Records that are out of order are an error. */
export function forEachKey(
  records: Records,
  sorted: boolean,
  reduce: (key: string, values: Iterable<Buffer>) => void,
): void {
  const group = new KeyGroup(records, sorted);
  while (group.open()) reduce(group.key, group);
}

/** A copy of a byte range, to compare later ranges with. */
class ByteSnapshot {
  #bytes = Buffer.allocUnsafeSlow(256);
  length = 0;

  store(source: Buffer, start: number, end: number): void {
    this.length = end - start;
    if (this.length > this.#bytes.length) this.#bytes = Buffer.allocUnsafeSlow(this.length * 2);
    const bytes = this.#bytes;
    for (let i = start; i < end; i++) bytes[i - start] = source[i];
  }

  /** Positive if the given bytes sort after the stored ones. */
  compare(source: Buffer, start: number, end: number): number {
    return compareByteRanges(source, start, end, this.#bytes, 0, this.length);
  }
}

/** The values of one key after another. It is a plain iterator, since a generator costs more per value. */
class KeyGroup implements IterableIterator<Buffer> {
  key = '';
  readonly #records: Records;
  readonly #key = new ByteSnapshot();
  readonly #sortField: ByteSnapshot | undefined;
  #state: 'first' | 'taken' | 'nextKey' | 'end';

  constructor(records: Records, sorted: boolean) {
    this.#records = records;
    this.#sortField = sorted ? new ByteSnapshot() : undefined;
    this.#state = records.next() ? 'nextKey' : 'end';
  }

  /** Moves to the next key, skipping unread values. */
  open(): boolean {
    while (this.#advance());
    if (this.#state === 'end') return false;
    const { bytes, keyStart, keyEnd } = this.#records;
    this.#key.store(bytes, keyStart, keyEnd);
    this.key = bytes.toString('utf8', keyStart, keyEnd);
    if (this.#sortField) this.#sortField.length = 0;
    this.#state = 'first';
    return true;
  }

  next(): IteratorResult<Buffer> {
    if (!this.#advance()) return { done: true, value: undefined };
    const value = this.#records.value();
    if (this.#sortField) this.#checkSortField(this.#sortField, value);
    return { done: false, value };
  }

  [Symbol.iterator](): this {
    return this;
  }

  #advance(): boolean {
    if (this.#state === 'first') this.#state = 'taken';
    else if (this.#state === 'taken') {
      const records = this.#records;
      if (!records.next()) this.#state = 'end';
      else {
        const order = this.#key.compare(records.bytes, records.keyStart, records.keyEnd);
        if (order < 0)
          throw new InputError("The reducer's input is not sorted by key. In a pipe, use `LC_ALL=C sort`.");
        if (order > 0) this.#state = 'nextKey';
      }
    }
    return this.#state === 'taken';
  }

  #checkSortField(latest: ByteSnapshot, value: Buffer): void {
    const end = findFieldEnd(value, 0, value.length);
    if (latest.compare(value, 0, end) < 0) {
      throw new InputError(
        "The reducer's input is not sorted by its first two fields. In a pipe, use `LC_ALL=C sort`.",
      );
    }
    latest.store(value, 0, end);
  }
}
