import { getErrorMessage, InputError } from '../../support/errors.ts';

const LONG_NUMBER = /(?:^|[:,[])\s*-?\d{16}/;
const INTEGER = /^-?\d+$/;

/** As `JSON.parse`, but an integer that a number cannot hold exactly becomes a bigint. */
export function parseExactJson(text: string): unknown {
  try {
    return LONG_NUMBER.test(text) ? JSON.parse(text, reviveLongInteger) : JSON.parse(text);
  } catch (error) {
    throw new InputError(`A line is not JSON: ${getErrorMessage(error)}`);
  }
}

function reviveLongInteger(_: string, value: unknown, { source = '' }: { source?: string } = {}): unknown {
  return typeof value === 'number' && !Number.isSafeInteger(value) && INTEGER.test(source) ? BigInt(source) : value;
}
