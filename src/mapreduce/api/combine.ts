import { createBatchEncoder } from '../shuffle/batch-emitter.ts';
import { KeyTable } from '../shuffle/key-table.ts';
import { decodeKey, type Key } from '../shuffle/keys.ts';
import { ValueReader } from '../shuffle/value-reader.ts';
import type { Emit } from '../step.ts';
import type { Combiner } from './combiners.ts';
import { copyValue } from './copy-value.ts';
import { HeapMonitor } from './heap-monitor.ts';
import { checkPair, checkResult } from './hooks.ts';
import type { Shuffle, Sink } from './plan.ts';

/** The garbage collector lets a heap grow to several times its live size. */
const HEAP_SHARE = 1 / 8;
const BYTES_PER_KEY = 64;

/** The shuffle of `combine`, which folds each key's values in the mapper as far as memory allows, then in the reducer. */
export function createCombineShuffle<K extends Key, V, State, Result>(
  combiner: Combiner<V, State, Result>,
): Shuffle<readonly [K, V], [K, Result], unknown> {
  return {
    combines: true,
    send: (emit, { task }) => createCombiningSink(combiner, emit, task.memory * HEAP_SHARE),
    receive(next) {
      const reader = new ValueReader();
      return {
        reduce(key, batches) {
          let total: State | undefined;
          for (const batch of batches) {
            reader.open(batch);
            const state = reader.read() as State;
            total = total === undefined ? state : checkResult(combiner.merge(total, state), "a combiner's merge");
          }
          next.push([decodeKey(key) as K, checkResult(combiner.extract(total as State), "a combiner's extract")]);
        },
        finish: () => next.finish(),
      };
    },
  };
}

function createCombiningSink<V, State>(
  combiner: Combiner<V, State, unknown>,
  emit: Emit,
  memory: number,
): Sink<readonly [Key, V]> {
  const heap = new HeapMonitor(memory);
  const maxKeyCount = memory / BYTES_PER_KEY;
  const keys = new KeyTable();
  const encodeBatch = createBatchEncoder();
  const states: State[] = [];

  function flush(): void {
    keys.drain((key, index) => emit(key, encodeBatch(states[index])));
    states.length = 0;
  }

  return {
    push(pair) {
      checkPair(pair);
      const index = keys.getIndex(pair[0]);
      // The value may become the state and be modified, while the job still uses it, for example under another key.
      const state = combiner.add(index < states.length ? states[index] : combiner.create(), copyValue(pair[1]));
      states[index] = checkResult(state, 'combine');
      if (heap.isOverLimit() || states.length > maxKeyCount || keys.byteCount > memory) flush();
    },
    finish: flush,
  };
}
