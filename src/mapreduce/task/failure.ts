import { getErrorCode, getErrorMessage, InputError, RunError } from '../../support/errors.ts';
import type { Position } from './running-task.ts';
import { getSourceFrames } from './source-frames.ts';

const FAILURE_PREFIX = 'millrace:failure:';

/** A task's error in a form that crosses threads and processes. */
export interface Failure {
  isBadInput: boolean;
  message: string;
}

/** Wraps an error with the line of input that caused it. */
export class LineError extends Error {
  override name = 'LineError';
  readonly offset: number;

  constructor(cause: unknown, line: string, offset: number) {
    super(JSON.stringify(line.length > 200 ? `${line.slice(0, 200)}…` : line), { cause });
    this.offset = offset;
  }
}

/** Describes an error in `task` (such as "word_count's mapper"), with its source location and input. */
export function describeFailure(
  thrown: unknown,
  task: string,
  position: Position,
  temporaryDirectory: string,
): Failure {
  // A job's bundle has its own copies of the error classes, so they are matched by name.
  const line = getErrorName(thrown) === 'LineError' ? (thrown as LineError) : undefined;
  const error = line ? line.cause : thrown;
  if (['ENOSPC', 'EDQUOT'].includes(getErrorCode(error) ?? '')) {
    return {
      isBadInput: false,
      message: `The disk is full: ${task} cannot write its output, or files in ${temporaryDirectory}.`,
    };
  }
  const input = describeInput(position, line);
  if (getErrorName(error) === 'InputError') {
    return { isBadInput: true, message: [getErrorMessage(error), ...(line ? input : [])].join('\n  ') };
  }
  return {
    isBadInput: false,
    message: [`${task} failed: ${String(error)}`, ...getSourceFrames(error), ...input].join('\n  '),
  };
}

/** The error that a runner rejects with. */
export function toError({ isBadInput: badInput, message }: Failure): InputError | RunError {
  return badInput ? new InputError(message) : new RunError(message);
}

/** Formats a failure as a line of the task's log. */
export function formatFailureLine(failure: Failure): string {
  return FAILURE_PREFIX + JSON.stringify(failure);
}

/** Finds the error in a task's log, if any. */
export function findFailure(log: string): InputError | RunError | undefined {
  const line = log.split('\n').findLast((candidate) => candidate.startsWith(FAILURE_PREFIX));
  return line ? toError(JSON.parse(line.slice(FAILURE_PREFIX.length))) : undefined;
}

function getErrorName(error: unknown): string | undefined {
  return error instanceof Error ? error.name : undefined;
}

function describeInput({ file, offset, key, formatKey = String }: Position, line: LineError | undefined): string[] {
  if (key !== undefined) return [`while reducing the key ${formatKey(key).slice(0, 200)}`];
  if (file === undefined) return [];
  const name = file === '-' ? 'standard input' : file;
  return [`while reading ${name}${line ? ` at byte ${line.offset}: ${line.message}` : `, from byte ${offset}`}`];
}
