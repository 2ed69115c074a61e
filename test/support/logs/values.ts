// Cell values and clocks that are likely to expose faults.
import * as fc from 'fast-check';

/** The start time of the run, in Unix seconds. */
export const STARTED_AT = 1_750_000_000;

/** Ids that the fast paths for integers handle. */
export const INTEGER_IDS = ['0', '1', '7', '007', '42', '999', '1000', '1234567'];

/** Ids that need no quotes in CSV. Some are two spellings of one id, or null. */
export const UNQUOTED_IDS = [
  ...INTEGER_IDS,
  ...['12345678', '999999999', '1000000000', '4294967297', '9007199254740992', '9007199254740993'],
  ...[
    '2053013552326770905',
    '-5',
    '1.0',
    '1001',
    '1001.0',
    '1001.00',
    '1001.5',
    '12a',
    'abc',
    'abcd',
    'abcde',
    ' abc\t',
  ],
  ...['N', 'null', 'NULLS', 'a b', 'é', '用户', '\uFF5E', '😀', '=1+1', '@x', '+1', '-x', "'x", '#1', 'a;b', 'a\\b'],
  ...['x'.repeat(300), '72d76fde-8bb3-4e00-8c23-a032dfed738c', 'anon:1', '(none)', '__proto__'],
];

export const QUOTED_IDS = [
  'Home, Garden',
  '12" disc',
  '"',
  '="007"',
  'two\nlines',
  '"Hi",\n\nshe said',
  'a\r\nb',
  'a\rb',
  'a\tb',
  'a\u0001',
  'a\u2028b',
];
export const NULL_CELLS = [
  '',
  '',
  ' ',
  'NULL',
  '\\N',
  'n/a',
  'None',
  '(not set)',
  '00000000-0000-0000-0000-000000000000',
];

/** A zone, and the Unix time of a change of its offset (where it has one). */
export const zoneTransitions = fc.constantFrom(
  { timezone: 'UTC', instant: 1_700_000_000 },
  { timezone: 'Asia/Kathmandu', instant: 1_600_000_000 },
  { timezone: 'Pacific/Chatham', instant: 1_712_412_000 },
  { timezone: 'Australia/Lord_Howe', instant: 1_712_415_600 },
  { timezone: 'America/New_York', instant: 1_710_054_000 },
  { timezone: 'America/Sao_Paulo', instant: 1_508_036_400 },
  // Clocks went back from 00:01, so a date occurred twice.
  { timezone: 'America/St_Johns', instant: 1_162_089_060 },
  // A whole date was skipped.
  { timezone: 'Pacific/Apia', instant: 1_325_239_200 },
);

/** Generates a value of `usual`, or in one case of `frequency` one of `rareValues`. */
export function withRareValues(usual, rareValues, frequency = 15) {
  return fc.oneof(
    { arbitrary: usual, weight: frequency - 1 },
    { arbitrary: fc.constantFrom(...rareValues), weight: 1 },
  );
}

/** Generates a list of up to `maxLength` ids: any of `ids`, or integers only. */
export function generateIdList(ids, maxLength) {
  const generateList = (values) =>
    fc.array(fc.constantFrom(...values), { minLength: Math.ceil(maxLength / 2), maxLength, size: 'max' });
  return fc.oneof(generateList(ids), generateList(ids), generateList(INTEGER_IDS));
}
