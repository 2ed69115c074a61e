import type { Output } from '../io/output.ts';
import type { Key } from '../shuffle/keys.ts';
import type { Job } from '../step.ts';
import { createCombineShuffle } from './combine.ts';
import { type Combiner, createPairwiseCombiner } from './combiners.ts';
import type { Context } from './context.ts';
import {
  checkResult,
  createFinisher,
  createOptionalResultCheck,
  type Hooks,
  pushAll,
  type Records,
  requireSynchronous,
} from './hooks.ts';
import { addOperation, addOutput, addShuffle, type Plan, preserveRecordOrder } from './plan.ts';
import { createReduceShuffle, type ReduceOptions } from './reduce.ts';
import type { Values } from './values.ts';

/** Any value. The empty tuple makes TypeScript take `[word, 1]` for a pair rather than an array. */
type Item = [] | NonNullable<unknown> | null | undefined;
type KeyOf<T> = T extends readonly [infer K extends Key, unknown] ? K : never;
type ValueOf<T> = T extends readonly [Key, infer V] ? V : never;
/** Allows a shuffle only after records of the form `[key, value]`. */
type OfPairs<T> = [T] extends [readonly [Key, unknown]] ? unknown : 'a flow of [key, value] pairs';

/** Records of type `T` in a job's chain. Each `reduce` or `combine` is a shuffle. */
export class Flow<T, Params> {
  readonly #plan: Plan<T, Params>;

  constructor(plan: Plan<T, Params>) {
    this.#plan = plan;
  }

  /** Turns each record into one other. */
  map<Out extends Item>(fn: (record: T, context: Context<Params>) => Out): Flow<Out, Params> {
    requireSynchronous(fn);
    return new Flow(
      addOperation(this.#plan, (next, { context }) => ({
        push: (record) => next.push(checkResult(fn(record, context), 'map')),
        finish: next.finish,
      })),
    );
  }

  /** Keeps the records for which `fn` is true. */
  filter<Kept extends T>(fn: (record: T, context: Context<Params>) => record is Kept): Flow<Kept, Params>;
  filter(fn: (record: T, context: Context<Params>) => unknown): Flow<T, Params>;
  filter(fn: (record: T, context: Context<Params>) => unknown): Flow<T, Params> {
    const check = createOptionalResultCheck(fn, 'filter');
    return new Flow(
      addOperation<T, T, Params>(this.#plan, (next, { context }) => ({
        push(record) {
          if (check(fn(record, context))) next.push(record);
        },
        finish: next.finish,
      })),
    );
  }

  /** Turns each record into any number. */
  flatMap<Out extends Item>(fn: (record: T, context: Context<Params>) => Records<Out>): Flow<Out, Params> {
    const check = createOptionalResultCheck(fn, 'flatMap');
    return new Flow(
      addOperation<T, Out, Params>(this.#plan, (next, { context }) => ({
        push: (record) => pushAll(check(fn(record, context)), next),
        finish: next.finish,
      })),
    );
  }

  /** As `flatMap`, with a set-up hook that runs once in each task, and an optional final one. */
  flatMapWith<Out extends Item>(setUp: (context: Context<Params>) => Hooks<[record: T], Out>): Flow<Out, Params> {
    requireSynchronous(setUp);
    return new Flow(
      addOperation<T, Out, Params>(preserveRecordOrder(this.#plan), (next, { context }) => {
        const hooks = setUp(context);
        return { push: (record) => pushAll(hooks.each(record), next), finish: createFinisher(hooks, next) };
      }),
    );
  }

  /** Folds each key's values into one, starting inside the mapper. Gives `[key, result]`. */
  combine<State, Result>(
    this: this & OfPairs<T>,
    combiner: Combiner<ValueOf<T>, State, Result>,
  ): Flow<[KeyOf<T>, Result], Params>;
  combine(
    this: this & OfPairs<T>,
    merge: (a: ValueOf<T>, b: ValueOf<T>) => ValueOf<T>,
  ): Flow<[KeyOf<T>, ValueOf<T>], Params>;
  combine<V>(combinerOrMerge: Combiner<V, unknown, unknown> | ((a: V, b: V) => V)): unknown {
    const combiner =
      typeof combinerOrMerge === 'function'
        ? createPairwiseCombiner(requireSynchronous(combinerOrMerge))
        : combinerOrMerge;
    return new Flow(addShuffle(this.#getPairPlan<Key, V>(), createCombineShuffle<Key, V, unknown, unknown>(combiner)));
  }

  /** Turns each key and its values, which come in any order unless `sortBy` is given, into any number of records. */
  reduce<Out extends Item>(
    this: this & OfPairs<T>,
    fn: (key: KeyOf<T>, values: Values<ValueOf<T>>, context: Context<Params>) => Records<Out>,
    options?: ReduceOptions<ValueOf<T>>,
  ): Flow<Out, Params> {
    const check = createOptionalResultCheck(fn, 'reduce');
    return this.reduceWith((context) => ({ each: (key, values) => check(fn(key, values, context)) }), options);
  }

  /** As `reduce`, with a set-up hook that runs once in each task, and an optional final one. */
  reduceWith<Out extends Item>(
    this: this & OfPairs<T>,
    setUp: (context: Context<Params>) => Hooks<[key: KeyOf<T>, values: Values<ValueOf<T>>], Out>,
    options: ReduceOptions<ValueOf<T>> = {},
  ): Flow<Out, Params> {
    return new Flow(addShuffle(this.#getPairPlan<KeyOf<T>, ValueOf<T>>(), createReduceShuffle(setUp, options)));
  }

  /** Ends the job. Export the result as the file's default. */
  write(output: Output<NoInfer<T>>): Job {
    return addOutput(this.#plan, output);
  }

  #getPairPlan<K, V>(): Plan<readonly [K, V], Params> {
    return this.#plan as Plan<readonly [K, V], Params>;
  }
}
