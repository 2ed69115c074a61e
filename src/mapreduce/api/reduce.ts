import { BatchEmitter } from '../shuffle/batch-emitter.ts';
import { ExternalSorter } from '../shuffle/external-sorter.ts';
import { checkKeyType, decodeKey, type Key } from '../shuffle/keys.ts';
import { sortByKeys } from '../shuffle/sort-keys.ts';
import { ValueReader } from '../shuffle/value-reader.ts';
import type { Reducer, Task } from '../step.ts';
import type { Context } from './context.ts';
import { checkPair, createFinisher, type Hooks, pushAll, requireSynchronous } from './hooks.ts';
import type { Shuffle } from './plan.ts';
import { BufferedValues, StreamedValues, type Values } from './values.ts';

export interface ReduceOptions<V> {
  /** Secondary sort: values arrive in the order of this key, however many there are. */
  sortBy?(value: V): Key;
}

/** A key's values are sorted in memory up to this encoded size, and on disk beyond it. */
const MAX_IN_MEMORY_BYTES = 1 << 20;
const IN_MEMORY_SHARE = 1 / 8;

type OnKey<V> = (encodedKey: string, values: Values<V>) => void;

/** The shuffle of `reduce`, which groups values by key. */
export function createReduceShuffle<K extends Key, V, Out, Params>(
  setUp: (context: Context<Params>) => Hooks<[key: K, values: Values<V>], Out>,
  { sortBy }: ReduceOptions<V>,
): Shuffle<readonly [K, V], Out, Params> {
  requireSynchronous(setUp);
  return {
    send(emit, { task }) {
      const emitter = new BatchEmitter(emit, task.memory);
      return {
        push(pair) {
          checkPair(pair);
          emitter.add(pair[0], pair[1]);
        },
        finish: () => emitter.flush(),
      };
    },
    receive(next, { context, task }) {
      const hooks = setUp(context);
      const reader = new ValueReader();
      const onKey: OnKey<V> = (key, values) => pushAll(hooks.each(decodeKey(key) as K, values), next);
      return {
        reduce: sortBy
          ? createSortingReducer(sortBy, task, onKey)
          : (key, batches) => onKey(key, new StreamedValues<V>(batches, reader)),
        finish: createFinisher(hooks, next),
      };
    },
  };
}

function createSortingReducer<V>(sortBy: (value: V) => Key, task: Task, onKey: OnKey<V>): Reducer['reduce'] {
  const reader = new ValueReader();
  const maxBytes = Math.min(task.memory * IN_MEMORY_SHARE, MAX_IN_MEMORY_BYTES);

  const sortOnDisk = (key: string, decoded: V[], remaining: Iterator<Buffer>): void => {
    using sorter = new ExternalSorter(task);
    for (const value of decoded.splice(0)) sorter.add(sortBy(value), value);
    for (const value of new StreamedValues<V>(Iterator.from(remaining), reader)) sorter.add(sortBy(value), value);
    onKey(key, new StreamedValues<V>(sorter.readSorted(), reader));
  };

  return (key, batches) => {
    const values: V[] = [];
    const iterator = batches[Symbol.iterator]();
    let byteCount = 0;
    for (let batch = iterator.next(); !batch.done; batch = iterator.next()) {
      reader.open(batch.value);
      while (reader.hasNext) values.push(reader.read() as V);
      byteCount += batch.value.length;
      if (byteCount > maxBytes) return sortOnDisk(key, values, iterator);
    }
    const sortKeys: Key[] = [];
    for (let i = 0; i < values.length; i++) {
      const sortKey = sortBy(values[i]);
      checkKeyType(sortKey);
      sortKeys.push(sortKey);
    }
    sortByKeys(sortKeys, values);
    onKey(key, new BufferedValues(values));
  };
}
