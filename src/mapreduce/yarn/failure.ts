import { InputError, RunError } from '../../support/errors.ts';
import { findFailure } from '../task/failure.ts';

const EXIT_MEANINGS: Record<string, string> = {
  126: 'Node cannot run on the worker; set hadoop.runtime to a build for its platform',
  127: 'Node lacks a library on the worker; set hadoop.runtime to a build for its platform',
  134: 'it aborted, probably out of memory; raise mapreduce.map.memory.mb under hadoop.properties',
  137: 'it was killed, probably for its memory; raise mapreduce.map.memory.mb under hadoop.properties',
};

/** The probable cause in a failed attempt's diagnostics, which `java/millrace/TaskErrors.java` adds to. */
export function findProbableCause(diagnostics: string): InputError | RunError {
  const badInput = decodeDiagnostic('input', diagnostics);
  if (badInput) return new InputError(badInput);
  const stderr = decodeDiagnostic('stderr', diagnostics) ?? '';
  const status = /subprocess failed with code (\d+)/.exec(diagnostics)?.[1];
  const own = findFailure(stderr);
  if (own) return own;
  if (!status) return new RunError(findRootCause(diagnostics));
  const meaning = EXIT_MEANINGS[status] ? `: ${EXIT_MEANINGS[status]}` : '';
  return new RunError(`A task's process ended with status ${status}${meaning}.\n${stderr}`.trim());
}

/** Whether the diagnostics include the task's own output. */
export function hasTaskOutput(diagnostics: string): boolean {
  return /millrace-(input|stderr)=/.test(diagnostics);
}

function decodeDiagnostic(label: string, diagnostics: string): string | undefined {
  const base64 = new RegExp(`millrace-${label}=([\\w+/=]*)`).exec(diagnostics)?.[1];
  return base64 && Buffer.from(base64, 'base64').toString();
}

/** The innermost exception, without its stack. */
function findRootCause(diagnostics: string): string {
  const lines = diagnostics.split('\n').filter((line) => line.trim() && !/^\s+(at |\.\.\. )/.test(line));
  const innermost = lines.findLast((line) => line.startsWith('Caused by: '));
  return innermost?.slice('Caused by: '.length) ?? lines.slice(0, 10).join('\n');
}
