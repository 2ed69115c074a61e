import { getSourceFrames } from '../../mapreduce/task/source-frames.ts';
import { InputError } from '../../support/errors.ts';

/** An error of a metric's code, with its TypeScript lines. `context` is such as "in finish". */
export function createMetricError(metric: string, context: string, cause: unknown): InputError {
  // A bundle has its own copy of the class, so it is matched by name.
  const message = cause instanceof Error && cause.name === 'InputError' ? cause.message : String(cause);
  const lines = [`The metric ${metric} failed ${context}: ${message}`, ...getSourceFrames(cause)];
  return new InputError(lines.join('\n  '), { cause });
}
