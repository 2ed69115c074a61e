// The text between two steps of a chain: on each line an encoded key, a tab, and a batch in Base64.
import { InputError } from '../../support/errors.ts';
import type { Emit, Mapper, Task } from '../step.ts';
import { createLineReader } from './lines.ts';

/** The line limit, which fits a record of 64 MiB in Base64. */
export const MAX_INTERMEDIATE_BYTES = 96 << 20;

/** Writes emitted records to the task's main output. */
export function createIntermediateEmitter(task: Task): Emit {
  return (key, batch) => task.write(`${key}\t${(batch as Buffer).toString('base64')}\n`);
}

/** Emits the records that the previous step wrote. */
export function createIntermediateMapper(_: Task, emit: Emit): Mapper {
  return {
    map: createLineReader({}, (line) => {
      const tab = line.indexOf('\t');
      if (tab < 0) throw new InputError("A line is not the output of the job's previous step.");
      emit(line.slice(0, tab), Buffer.from(line.slice(tab + 1), 'base64'));
    }),
  };
}
