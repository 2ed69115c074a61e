/** The command's exit statuses. */
export const EXIT = { published: 0, gateFailed: 1, badInput: 2, couldNotRun: 3 } as const;

/** Invalid usage or input. A retry fails in the same way until the user corrects it. */
export class InputError extends Error {
  override name = 'InputError';
}

/** A service, the disk or a task failed. The message names the cause. */
export class RunError extends Error {
  override name = 'RunError';
}

/** The input failed a check of the gate outside a run of the pipeline. */
export class GateError extends Error {
  override name = 'GateError';
}

/** The exit status for a thrown value. */
export function getExitCode(error: unknown): number {
  if (error instanceof GateError) return EXIT.gateFailed;
  return error instanceof InputError ? EXIT.badInput : EXIT.couldNotRun;
}

/** The message of any thrown value. */
export function getErrorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The system's code for an error, such as `ENOENT`. */
export function getErrorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}
