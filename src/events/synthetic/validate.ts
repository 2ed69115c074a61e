import { InputError } from '../../support/errors.ts';

const MAX_ROWS = 2_000_000_000;
const MAX_SEED = 2 ** 32 - 1;

/** Throws an `InputError` unless `rows` and `seed` are integers that the generators support. */
export function validateRowsAndSeed(rows: number, seed: number): void {
  validateInteger('rows', rows, 1, MAX_ROWS);
  validateInteger('seed', seed, 0, MAX_SEED);
}

/** Throws an `InputError` unless the option `name` is an integer from `min` to `max`, both inclusive. */
export function validateInteger(name: string, value: number, min: number, max: number): void {
  if (Number.isInteger(value) && value >= min && value <= max) return;
  throw new InputError(`${name} must be an integer from ${min} to ${max}, not ${value}.`);
}
