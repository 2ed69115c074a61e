import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { NumberReader } from '../../src/events/parse/numbers.ts';

const groupDigits = (digits, separator) => digits.replace(/\B(?=(\d{3})+$)/g, separator);

const SPELLINGS = [
  (whole, decimals) => `${whole}.${decimals}`,
  (whole, decimals) => `$${groupDigits(whole, ',')}.${decimals}`,
  (whole, decimals) => `${groupDigits(whole, '.')},${decimals} €`,
  (whole, decimals) => `${groupDigits(whole, "'")}.${decimals}`,
];

test('a number in any spelling is its exact value in ten-thousandths, rounded half away from zero', async () => {
  // Three decimals may be a group of thousands, which is refused.
  const decimalDigits = fc.stringMatching(/^(\d\d?|\d{4,7})$/);
  const wholeDigits = fc.stringMatching(/^(0|[1-9]\d{0,10})$/);
  await fc.assert(
    fc.property(
      fc.constantFrom(...SPELLINGS),
      wholeDigits,
      decimalDigits,
      fc.boolean(),
      (spell, whole, decimals, isNegative) => {
        const size = (BigInt(whole + decimals.padEnd(7, '0')) + 500n) / 1000n;
        const text = `${isNegative ? '-' : ''}${spell(whole, decimals)}`;
        expect(new NumberReader().read(text)).toBe(Number(isNegative ? -size : size));
      },
    ),
    { seed: 7, numRuns: 2000 },
  );
});
