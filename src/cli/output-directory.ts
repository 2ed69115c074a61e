import { existsSync } from 'node:fs';
import { resolve, sep } from 'node:path';
import { InputError } from '../support/errors.ts';
import { getPackagePath } from '../support/package-root.ts';
import { DEFAULT_CONFIG_FILE } from './config.ts';

/**
 * Returns the absolute output directory: `requested` (the flag or the config), else `MILLRACE_OUT`, else `results/` in
 * the working directory. In a subdirectory of Millrace's checkout that has no config file, it is the checkout's.
 */
export function chooseOutputDirectory(requested: string | undefined, log: (text: string) => void): string {
  if (requested === '') throw new InputError('--out needs a directory.');
  const explicit = requested ?? process.env.MILLRACE_OUT;
  if (explicit) return resolve(explicit);
  const checkoutResults = getPackagePath('results');
  const isInCheckout = `${process.cwd()}${sep}`.startsWith(`${getPackagePath()}${sep}`);
  if (isInCheckout && !existsSync(DEFAULT_CONFIG_FILE)) return checkoutResults;
  if (!existsSync('results') && existsSync(resolve(checkoutResults, 'latest'))) {
    log(`The output directory is ${resolve('results')}. To use the runs in ${checkoutResults}, name it with --out.`);
  }
  return resolve('results');
}
