import type { Input } from '../io/input.ts';
import type { Key } from '../shuffle/keys.ts';
import type { Task } from '../step.ts';
import { createScope, type ParamSpec, type ParamsOf } from './context.ts';
import { Flow } from './flow.ts';
import {
  createJoinInput,
  createJoinShuffle,
  type Joined,
  type JoinSide,
  type JoinSides,
  type JoinType,
} from './join.ts';
import { addInput, addShuffle, type Plan } from './plan.ts';

/** A job that has no input yet. */
export interface JobStart<Params> {
  read<T>(input: Input<T>): Flow<T, Params>;
  /** Reads two kinds of file, and gives `[left, right]` for each two records with the same key. */
  join<L, R, K extends Key, Type extends JoinType = 'inner'>(
    left: JoinSide<L, K>,
    right: JoinSide<R, NoInfer<K>>,
    type?: Type,
  ): Flow<Joined<L, R, Type>, Params>;
}

/** Begins a job. Its name shows in YARN and in counters, and names its table. */
export function job<Spec extends ParamSpec = Record<never, never>>(
  name: string,
  params = {} as Spec,
): JobStart<ParamsOf<Spec>> {
  const start = { name, createScope: (task: Task) => createScope(name, params, task) };
  return {
    read: (input) => new Flow(addInput(start, input)),
    join<L, R, Type extends JoinType>(left: JoinSide<L, Key>, right: JoinSide<R, Key>, type?: Type) {
      const sides = [left, right] as JoinSides;
      const plan = addShuffle(addInput(start, createJoinInput(sides)), createJoinShuffle(sides, type ?? 'inner'));
      return new Flow(plan as Plan<Joined<L, R, Type>, ParamsOf<Spec>>);
    },
  };
}
