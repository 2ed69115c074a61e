import { enableCompileCache } from 'node:module';
import { getPackagePath } from './package-root.ts';

/** V8's bytecode for the modules of `dist/`, which the build writes. Node ignores a missing or stale entry. */
export const COMPILE_CACHE_DIRECTORY = getPackagePath('dist/.compile-cache');

/** Makes this thread load modules from the cache. It is read-only, so that users' jobs do not accumulate in it. */
export function useCompileCache(): void {
  // @types/node does not have `readOnly` yet, so this cannot be a literal argument.
  const options = { directory: COMPILE_CACHE_DIRECTORY, readOnly: true };
  enableCompileCache(options);
}
