import { getPackagePath } from '../support/package-root.ts';

/** The bundle directory of a job that comes with Millrace. */
export function getBuiltInJobBundle(name: string): string {
  return getPackagePath('dist/jobs', name);
}
