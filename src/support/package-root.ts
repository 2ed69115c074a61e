import { findPackageJSON } from 'node:module';
import { dirname, join } from 'node:path';

/** A path inside the installed package, the same from the sources and from the bundles. */
export function getPackagePath(...parts: string[]): string {
  return join(dirname(findPackageJSON(import.meta.url) as string), ...parts);
}
