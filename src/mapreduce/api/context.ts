import { InputError } from '../../support/errors.ts';
import { parseBoolean, parseNumber } from '../io/parse-text.ts';
import type { Task } from '../step.ts';

/** A job's parameters: a default value, whose type the parameter takes, or `String` or `Number` for a required one. */
export type ParamSpec = Record<string, string | number | boolean | StringConstructor | NumberConstructor>;

export type ParamsOf<Spec> = {
  readonly [Name in keyof Spec]: Spec[Name] extends number | NumberConstructor
    ? number
    : Spec[Name] extends boolean
      ? boolean
      : string;
};

/** The context that a job's functions receive. */
export interface Context<Params = unknown> {
  readonly params: Params;
  /** The input being read, or `-` for standard input. Empty after a shuffle. */
  readonly file: string;
  /** Adds to a counter, in a group named after the job. */
  count(name: string, amount?: number): void;
  status(message: string): void;
  /** The local path of a file that was shipped with the job. */
  sideFile(name: string): string;
}

/** A task and its context. */
export interface Scope<Params = unknown> {
  task: Task;
  context: Context<Params> & { file: string };
}

/** The pipeline passes every job its time zone, even one that does not declare it. */
const ALWAYS_ALLOWED = 'timezone';

/** Creates a task's scope. A parameter that is unknown, missing or of the wrong type is an error. */
export function createScope<Spec extends ParamSpec>(job: string, spec: Spec, task: Task): Scope<ParamsOf<Spec>> {
  const unknown = Object.keys(task.params).find((name) => !Object.hasOwn(spec, name) && name !== ALWAYS_ALLOWED);
  if (unknown !== undefined) {
    throw new InputError(`${job} has no parameter ${unknown}. It has: ${Object.keys(spec).join(', ') || 'none'}.`);
  }
  const params = Object.entries(spec).map(([name, declaration]) => {
    const text = task.params[name];
    if (text === undefined && typeof declaration === 'function')
      throw new InputError(`${job} needs the parameter ${name}.`);
    const type = typeof declaration === 'function' ? typeof declaration('') : typeof declaration;
    const parse = type === 'number' ? parseNumber : type === 'boolean' ? parseBoolean : String;
    return [name, text === undefined ? declaration : parse(text, `The parameter ${name}`)];
  });
  const { status, sideFile } = task;
  const count = (name: string, amount?: number): void => task.count(job, name, amount);
  return { task, context: { params: Object.fromEntries(params), file: '', count, status, sideFile } };
}
