import { readFileSync } from 'node:fs';
import { getPackagePath } from '../../src/support/package-root.ts';

/** The code blocks of one language on a page of the manual. */
export function readCodeSamples(page, language) {
  const blocks = readFileSync(getPackagePath(page), 'utf8').matchAll(/^```(\w+)\n(.*?)^```$/gms);
  return [...blocks].filter(([, kind]) => kind === language).map(([, , text]) => text);
}
