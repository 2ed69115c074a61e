// Turns a chain of operations into steps. The operations between two shuffles run in one task, each calling the next.
import type { Input } from '../io/input.ts';
import { createIntermediateEmitter, createIntermediateMapper, MAX_INTERMEDIATE_BYTES } from '../io/intermediate.ts';
import type { Output } from '../io/output.ts';
import { formatKey } from '../shuffle/keys.ts';
import { type Emit, type Job, MAIN_OUTPUT, type Mapper, type Reducer, type Step, type Task } from '../step.ts';
import type { Scope } from './context.ts';

/** The consumer of an operation's records. */
export interface Sink<T> {
  push(record: T): void;
  finish(): void;
}

/** The map side and the reduce side of a shuffle. */
export interface Shuffle<In, Out, Params> extends Pick<Step, 'combines'> {
  send(emit: Emit, scope: Scope<Params>): Sink<In>;
  receive(next: Sink<Out>, scope: Scope<Params>): Required<Reducer>;
  /** By input pattern: an operation that replaces the shuffle if every mapper gets that input first. */
  broadcasts?: (((next: Sink<Out>, scope: Scope<Params>) => Sink<In>) | undefined)[];
}

/** An unfinished job: its complete steps, and a last step whose records of type `T` have no sink yet. */
export interface Plan<T, Params> {
  name: string;
  createScope(task: Task): Scope<Params>;
  steps: readonly Step[];
  /** Whether those records are produced in a reducer. */
  isInReducer: boolean;
  /** Builds the last step, given its sink. `emit` is defined in a mapper. */
  buildStep(createSink: (scope: Scope<Params>, emit?: Emit) => Sink<T>): Step;
}

type PlanStart<Params> = Pick<Plan<unknown, Params>, 'name' | 'createScope'>;

/** Starts the first step, which reads `input`. */
export function addInput<T, Params>(start: PlanStart<Params>, { open, ...settings }: Input<T>): Plan<T, Params> {
  const createMapper = (scope: Scope<Params>, sink: Sink<T>): Mapper => {
    const reader = open(sink.push, scope.task);
    return {
      map(block) {
        scope.context.file = block.file;
        reader.map(block);
      },
      finish() {
        reader.finish?.();
        sink.finish();
      },
    };
  };
  return {
    ...start,
    steps: [],
    isInReducer: false,
    buildStep: (createSink) => ({
      ...settings,
      mapper(task, emit) {
        const scope = start.createScope(task);
        return createMapper(scope, createSink(scope, emit));
      },
    }),
  };
}

/** Adds an operation to the last task. */
export function addOperation<In, Out, Params>(
  plan: Plan<In, Params>,
  createOperation: (next: Sink<Out>, scope: Scope<Params>) => Sink<In>,
): Plan<Out, Params> {
  return {
    ...plan,
    buildStep: (createSink) => plan.buildStep((scope, emit) => createOperation(createSink(scope, emit), scope)),
  };
}

/** Disables the optimizations that change the order of records, for an operation that has state between them. */
export function preserveRecordOrder<T, Params>(plan: Plan<T, Params>): Plan<T, Params> {
  const overrides = plan.isInReducer ? { broadcastSteps: undefined } : { speculativeSplits: false };
  return { ...plan, buildStep: (createSink) => ({ ...plan.buildStep(createSink), ...overrides }) };
}

/**
 * Adds a shuffle. After a reducer it needs a new step. Its map side then still runs in that reducer, so that records are
 * combined or batched before they are written, and the new step's mapper only forwards them.
 */
export function addShuffle<In, Out, Params>(
  plan: Plan<In, Params>,
  { send, receive, combines, broadcasts }: Shuffle<In, Out, Params>,
): Plan<Out, Params> {
  const sendingStep = plan.buildStep((scope, emit) => send(emit ?? createIntermediateEmitter(scope.task), scope));
  const mapSide: Step = plan.isInReducer
    ? { mapper: createIntermediateMapper, maxLineBytes: MAX_INTERMEDIATE_BYTES }
    : { ...sendingStep, combines };
  return {
    ...plan,
    steps: plan.isInReducer ? [...plan.steps, sendingStep] : plan.steps,
    isInReducer: true,
    buildStep: (createSink) => ({
      ...mapSide,
      binary: true,
      formatKey,
      broadcastSteps: broadcasts?.map(
        (createOperation) =>
          createOperation &&
          plan.buildStep((scope) => createOperation(createSink(plan.createScope(scope.task)), scope)),
      ),
      reducer(task) {
        const scope = plan.createScope(task);
        return receive(createSink(scope), scope);
      },
    }),
  };
}

/** Ends the job with its output, which is in key order and so cannot come from a broadcast. */
export function addOutput<T, Params>(plan: Plan<T, Params>, { line, ...format }: Output<T>): Job {
  const lastStep = plan.buildStep(({ task }) => ({ push: (record) => task.write(line(record)), finish() {} }));
  return {
    name: plan.name,
    steps: [...plan.steps, { ...lastStep, broadcastSteps: undefined, formats: { [MAIN_OUTPUT]: format } }],
  };
}
