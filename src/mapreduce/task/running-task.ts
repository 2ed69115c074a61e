import { mkdtempSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { CR, LF } from '../../formats/bytes/ascii.ts';
import { InputError } from '../../support/errors.ts';
import { type Block, type Emit, MAIN_OUTPUT, type Mapper, type Reducer, type Step, type Task } from '../step.ts';
import { CounterSet } from './counters.ts';
import { forEachKey, type Records } from './records.ts';

/** These characters would end a key, or sort below the tab after it. */
const RESERVED_IN_KEYS = /[\0-\r]/;

/** A task's settings, from its runner. */
export interface TaskSettings {
  params: Record<string, string>;
  sideFiles: Record<string, string>;
  memory: number;
  /** Where the task's scratch directory goes. */
  temporaryDirectory: string;
  /** The first line, as Latin-1, of each file that was split speculatively. */
  fileHeaders?: Record<string, string>;
}

/** The services that a runner provides to a task. */
export interface TaskHost {
  write(lines: string | Uint8Array, output: string): void;
  status(message: string): void;
}

/** A task's current input, for error messages. */
export interface Position {
  file?: string;
  offset?: number;
  key?: string;
  formatKey?: Step['formatKey'];
}

/** A running mapper or reducer. Every runner uses this class, so all enforce the same rules. */
export class RunningTask implements Disposable {
  readonly counters = new CounterSet();
  readonly position: Position = {};
  readonly #step: Step;
  readonly #task: Task;
  readonly #fileHeaders: Record<string, string>;
  #scratch: string | undefined;
  #mapper: Mapper | undefined;
  #reducer: Reducer | undefined;

  constructor(
    step: Step,
    { params, sideFiles, memory, temporaryDirectory, fileHeaders = {} }: TaskSettings,
    host: TaskHost,
  ) {
    this.#step = step;
    this.#fileHeaders = fileHeaders;
    this.position.formatKey = step.formatKey;
    this.#task = {
      params,
      memory,
      count: (group, name, amount) => this.counters.add(group, name, amount),
      status: (message) => host.status(message),
      scratch: () => (this.#scratch ??= mkdtempSync(resolve(temporaryDirectory, 'millrace-task-'))),
      sideFile: (name) => {
        if (Object.hasOwn(sideFiles, name)) return sideFiles[name];
        throw new InputError(`The job needs the side file ${name}. Give it with --side-file ${name}=PATH.`);
      },
      write: (lines, output = MAIN_OUTPUT) => {
        if (this.#mapper && step.reducer)
          throw new Error('A mapper can write output only in a step without a reducer.');
        if (output !== MAIN_OUTPUT && !step.outputs?.includes(output))
          throw new Error(`The step has no output ${output}.`);
        host.write(lines, output);
      },
    };
  }

  /** Creates the mapper. In a map-only step, emitted records become output lines, and `shuffle` is not called. */
  startMapper(shuffle: Emit): void {
    const { binary, reducer } = this.#step;
    this.#mapper = this.#step.mapper(this.#task, (key, value) => {
      checkKey(key);
      if (!binary && hasLineEnd(value)) throw new Error('A value holds a line end, and the step is not binary.');
      if (reducer) shuffle(key, value);
      else this.#task.write(`${key}\t${Buffer.from(value).toString(binary ? 'base64' : 'utf8')}\n`);
    });
  }

  map(block: Block): void {
    this.position.file = block.file;
    this.position.offset = block.offset;
    const isSplit = Object.hasOwn(this.#fileHeaders, block.file);
    this.#mapper?.map(isSplit ? { ...block, header: Buffer.from(this.#fileHeaders[block.file], 'latin1') } : block);
  }

  /** Reduces records whose keys all follow those of earlier calls. */
  reduce(records: Records): void {
    forEachKey(records, this.#step.sorted ?? false, (key, values) => {
      this.#reducer ??= this.#step.reducer?.(this.#task);
      this.position.key = key;
      this.#reducer?.reduce(key, values);
    });
  }

  /** Calls the final hook. Records given after this go to a new reducer. */
  finish(): void {
    this.position.file = this.position.offset = this.position.key = undefined;
    (this.#mapper ?? this.#reducer)?.finish?.();
    this.#reducer = undefined;
    this[Symbol.dispose]();
  }

  [Symbol.dispose](): void {
    if (this.#scratch) rmSync(this.#scratch, { recursive: true, force: true });
    this.#scratch = undefined;
  }
}

function checkKey(key: string): void {
  if (RESERVED_IN_KEYS.test(key))
    throw new Error(`The key ${JSON.stringify(key.slice(0, 80))} holds a control character.`);
}

function hasLineEnd(value: string | Uint8Array): boolean {
  if (typeof value === 'string') return value.includes('\n') || value.includes('\r');
  return Buffer.prototype.includes.call(value, LF) || Buffer.prototype.includes.call(value, CR);
}
