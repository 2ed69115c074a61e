import { InputError } from './errors.ts';

const UNITS: Record<string, string> = { '': '', k: 'e3', m: 'e6', b: 'e9' };

/** Parses a count such as `100000`, `100,000`, `100k`, `1.5M` or `2e7`. */
export function parseCount(text: string): number {
  const [, digits, unit] = /^(\d[\d,_]*(?:\.\d+)?(?:e\d+)?)([kmb]?)$/.exec(text.toLowerCase()) ?? [];
  const count = Number(digits?.replaceAll(/[,_]/g, '') + UNITS[unit]);
  if (!Number.isInteger(count)) throw new InputError(`Expected a count such as 100000 or 20M, but got "${text}".`);
  return count;
}
