import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { WITHOUT_SECONDS } from '../../src/events/batch.ts';
import { LocalClock } from '../../src/events/clock.ts';
import { TimeReader, UNREADABLE } from '../../src/events/parse/time.ts';
import { zoneTransitions } from '../support/logs/values.ts';

const readTime = (text, format = 'auto') => new TimeReader(new LocalClock('Asia/Shanghai'), format).readText(text);
const NOON_UTC = 1_706_702_400;

test.each([
  ...['1706702400', '1706702400.9', '1706702400999', '1706702400999999', '1706702400999999999', '1.7067024e9'],
  ...['2024-01-31T12:00:00Z', '2024-01-31t12:00:00.999z', '2024-01-31 12:00:00 UTC', '2024-01-31 12:00:00+00'],
  ...[
    '2024-01-31T17:45:00+05:45',
    '2024-01-31T07:00:00-0500',
    '2024-01-31 20:00:00',
    '2024-01-31T20:00',
    '2024-01-31 20',
  ],
  ...['2024/1/31 20:00', '31.01.2024 20:00:00', '31 Jan 2024 8:00\u202FPM', '31-January-2024 20:00'],
])('%s is noon UTC', (text) => {
  expect(readTime(text)).toBe(NOON_UTC);
});

test.each([
  ...[
    '',
    'soon',
    '-1706702400',
    '17067024x0',
    '1.7067E+09',
    '9999999999',
    '2024-02-30 10:00:00',
    '2024-13-01',
    '2024-01-31 24:00:00',
  ],
  ...['2024-01-31 12:60:00', '2024-01-31 12:00:00 CET', '2024-01-31T12:00:00+5', '0024-01-31', '01/02/2024 10:00'],
])('%j is unreadable', (text) => {
  expect(readTime(text)).toBe(UNREADABLE);
});

test('the time format says whether the day or the month comes first', () => {
  expect([readTime('31/01/2024 20:00', 'day-first'), readTime('1/31/2024 20:00', 'month-first')]).toEqual([
    NOON_UTC,
    NOON_UTC,
  ]);
});

test.each([
  ['1706702400.25', 'auto', 250_000],
  ['1706702400123', 'auto', 123_000],
  ['1706702400123456789', 'auto', 123_456],
  ['2024-01-31T12:00:00.1234567Z', 'auto', 123_456],
  ['31.01.2024 20:00:00,5', 'auto', 500_000],
  ['01.31.2024 20:00:00', 'month-first', 0],
  ['2024-01-31 20:00', 'auto', WITHOUT_SECONDS],
  ['31/Jan/2024:13:00:00 +0100', 'dd/MMM/yyyy:HH:mm:ss xx', 0],
  ['20240131 200000.000042', 'yyyyMMdd HHmmss.SSSSSS', 42],
  ['1/31/24 8:00 PM', 'M/d/yy h:mm a', WITHOUT_SECONDS],
])('%s under %s is noon UTC, with the fraction %d', (text, timeFormat, fraction) => {
  const reader = new TimeReader(new LocalClock('Asia/Shanghai'), timeFormat);
  expect([reader.readText(text), reader.fraction]).toEqual([NOON_UTC, fraction]);
});

test('a pattern reads no day that does not exist', () => {
  expect(readTime('20240230', 'yyyyMMdd')).toBe(UNREADABLE);
});

test('a written time near a clock change is the instant that Temporal makes of it', async () => {
  await fc.assert(
    fc.property(zoneTransitions, fc.integer({ min: -400, max: 400 }), ({ timezone, instant }, steps) => {
      const wall = new Date((instant + steps * 300) * 1000).toISOString().slice(0, 19);
      const expected = Temporal.PlainDateTime.from(wall).toZonedDateTime(timezone).epochMilliseconds / 1000;
      expect(new TimeReader(new LocalClock(timezone), 'auto').readText(wall)).toBe(expected);
    }),
    { seed: 5, numRuns: 1000 },
  );
});

test('a damaged ISO time is either unreadable or the instant that Temporal makes of it', async () => {
  const reader = new TimeReader(new LocalClock('UTC'), 'auto');
  const originals = fc.constantFrom(
    '2024-02-29T23:59:58.123456Z',
    '2019-10-31 09:05:00+05:30',
    '2031-12-01T00:00-0800',
  );
  await fc.assert(
    fc.property(originals, fc.nat(25), fc.constantFrom(...'0123456789:-x'), (original, index, character) => {
      const text = [...original].with(index % original.length, character).join('');
      const seconds = reader.readBytes(Buffer.from(text), 0, text.length);
      if (text === original) expect(seconds).not.toBe(UNREADABLE);
      if (seconds === UNREADABLE) return;
      expect(BigInt(seconds) * 1_000_000n + BigInt(reader.fraction % WITHOUT_SECONDS)).toBe(
        Temporal.Instant.from(text).epochNanoseconds / 1000n,
      );
    }),
    { seed: 8, numRuns: 3000 },
  );
});
