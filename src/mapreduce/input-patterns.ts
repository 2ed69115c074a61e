import { matchesGlob } from 'node:path';
import { InputError } from '../support/errors.ts';
import type { Step } from './step.ts';

/** Whether a glob matches the last components of a path. */
export function matchesPathEnd(path: string, glob: string): boolean {
  const components = path.split('/');
  return components.some((_, start) => matchesGlob(components.slice(start).join('/'), glob));
}

/** Throws unless each of a step's input patterns matches one of `files`. */
export function checkInputPatterns(
  { inputPatterns = [] }: Pick<Step, 'inputPatterns'>,
  files: readonly string[],
): void {
  for (const { files: glob } of inputPatterns) {
    if (glob !== undefined && !files.some((file) => matchesPathEnd(file, glob)))
      throw new InputError(`The join's side ${glob} matches no input file.`);
  }
}
