import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import entryCategories from '../../../examples/metric.ts';
import { dailySessions } from '../../../jobs/behavior_tables/daily-sessions.ts';
import { BATCH_ROWS } from '../../../src/events/batch.ts';
import { defineMetric } from '../../../src/index.ts';
import { runMetric } from '../../../src/testing.ts';

const TS = 1_709_290_000;
const COUNTS = { name: 'mine', columns: { day: 'day', events: 'count', spend: 'money' }, key: ['day'], mapUser() {} };
const PER_USER = { name: 'mine', columns: { user: 'text', n: 'count' }, key: ['user', 'n'], userColumn: 'user' };
const runDefinition = (definition, events = [{ user: 'u1', ts: TS }], settings = {}) =>
  runMetric(defineMetric({ ...COUNTS, ...definition }), events, settings);

test('the example sums over users, and finishes with a ratio', async () => {
  const { rows, failedChecks } = await runMetric(entryCategories, [
    { user: 'a', ts: TS + 9, category: 'tea', behavior: 'buy', price: 0.1, quantity: 3 },
    { user: 'a', ts: TS, category: '=cups' },
    { user: 'b', ts: TS, category: '=cups' },
    { user: 'c', ts: TS, category: '=cups' },
    { user: 'd', ts: TS, behavior: 'buy' },
  ]);
  expect(rows).toEqual([
    { category: '', users: 1, buyers: 1, spend: 0, conversion: 1 },
    { category: '=cups', users: 3, buyers: 1, spend: 0.3, conversion: 0.3333 },
  ]);
  expect(failedChecks).toEqual({});
});

test('mapUser gets each user once, with all events in order, wherever batches end', async () => {
  const eventCount = fc.oneof(
    fc.integer({ min: 1, max: 9 }),
    fc.constantFrom(-1, 0, 1, BATCH_ROWS + 5).map((n) => BATCH_ROWS + n),
  );
  const property = fc.asyncProperty(fc.array(eventCount, { maxLength: 5 }), async (eventCounts) => {
    const expected = eventCounts.map((length, user) =>
      Array.from({ length }, (_, n) => [
        `u${user}`,
        TS + n,
        n % 2 ? `${n}` : `item ${user}/${n}`,
        `d${n % 7}`,
        n + 0.5,
      ]),
    );
    const events = expected
      .flatMap((rows) => rows.toReversed())
      .map(([user, ts, item, device, amount]) => ({ user, ts, item, dimensions: { device }, amount, behavior: 'buy' }));
    const actual = [];
    const mapUser = (views) => {
      actual.push(views.map(({ user, ts, item, dimensions, amount }) => [user, ts, item, dimensions.device, amount]));
    };
    await runDefinition({ mapUser }, events);
    expect(JSON.stringify(actual)).toBe(JSON.stringify(expected));
  });
  await fc.assert(property, { seed: 14, numRuns: 10 });
});

test('a copy of an event has every field', async () => {
  const lines = [
    { item: 'a', category: 'tea', price: 1.25, quantity: 2 },
    { item: 'b', category: '', price: 3, quantity: 1 },
  ];
  const event = {
    user: '007',
    behavior: 'buy',
    name: 'paid',
    order: 'o1',
    eventId: 'e1',
    dimensions: { os: 'x' },
    lines,
  };
  let copy: object | undefined;
  const mapUser = ([first]) => {
    copy = { ...first };
  };
  await runDefinition({ mapUser }, [{ ...event, ts: '2024-03-01T23:30:00.25Z' }], { timezone: 'Asia/Tokyo' });
  expect(copy).toEqual({ ...event, ...lines[0], amount: 5.5, ts: 1709335800, microsecond: 250_000, day: '2024-03-02' });
});

test('sums are exact, rounded once and half away from zero, and a row of zeros stays', async () => {
  const mapUser = (_, emit) => {
    for (let n = 0; n < 201; n++) emit({ day: '2024-01-01', events: 1, spend: -0.005 });
    for (const spend of [8e11, 0.01, 8e11, -8e11, -8e11]) emit({ spend, day: '2024-01-02' });
    emit({ day: '2024-01-03' });
  };
  const expected = [
    { day: '2024-01-01', events: 201, spend: -1.01 },
    { day: '2024-01-02', events: 0, spend: 0.01 },
    { day: '2024-01-03', events: 0, spend: 0 },
  ];
  expect((await runDefinition({ mapUser })).rows).toEqual(expected);
  expect((await runDefinition({ mapUser, finish: (rows) => rows })).rows).toEqual(expected);
});

test('a key may have several columns of any key type, or none', async () => {
  const columns = { total: 'quantity', n: 'count', flag: 'boolean' };
  const mapUser = (_, emit) => {
    for (const n of [10, 9, 10]) emit({ n, flag: n > 9, total: 0.25 });
  };
  expect((await runDefinition({ columns, key: ['n', 'flag'], mapUser })).rows).toEqual([
    { total: 0.25, n: 9, flag: false },
    { total: 0.5, n: 10, flag: true },
  ]);
  const users = ['a', 'b'].map((user) => ({ user, ts: TS }));
  const total = { columns: { users: 'count' }, key: [], mapUser: (_, emit) => emit({ users: 1 }) };
  expect((await runDefinition(total, users)).rows).toEqual([{ users: 2 }]);
});

test("a user's own rows start with the id, and keep their text", async () => {
  const columns = { ...PER_USER.columns, note: 'text', spend: 'money' };
  const mapUser = (_, emit) => {
    emit({ n: 1, note: '=a,"b"\n', spend: -1.005 });
    emit({ n: 2 ** 40 });
  };
  expect((await runDefinition({ ...PER_USER, columns, mapUser }, [{ user: '@x', ts: TS }])).rows).toEqual([
    { user: '@x', n: 1, note: '=a,"b"\n', spend: -1.01 },
    { user: '@x', n: 2 ** 40, note: '', spend: null },
  ]);
});

test('checks, warnings and a key that finish repeats are reported', async () => {
  const { failedChecks } = await runDefinition({
    mapUser: ([{ day }], emit) => emit({ day, spend: 2.5 }),
    finish: (rows) => [...rows, ...rows],
    checks: { positive: (row) => row.spend > 0, small: (row) => row.spend < 2 },
    warnings: { busy: (row) => row.events > 0 },
  });
  expect(failedChecks).toEqual({
    metric_mine_keys_unique: 'mine.csv repeats 2024-03-01.',
    metric_mine_small: expect.stringContaining('"spend":2.5'),
    metric_mine_busy: expect.any(String),
  });
});

test('a check that returns no boolean does not pass', async () => {
  const definition = { mapUser: ([{ day }], emit) => emit({ day }), checks: { vague: (row) => row.day } };
  expect((await runDefinition(definition)).failedChecks.metric_mine_vague).toContain('must return true or false');
});

test('the test helper runs a Metric that has a fold of its own', async () => {
  const events = [0, 60, 4000].map((offset) => ({ user: 'a', ts: TS + offset }));
  expect((await runMetric(dailySessions, events)).rows).toEqual([
    { day: '2024-03-01', sessions: 2, bounces: 1, converted: 0, total_seconds: 60 },
  ]);
});

test.for([
  ['"evnts" is not one of the columns', ([{ day }], emit) => emit({ day, evnts: 1 })],
  ['events needs an integer', ([{ day }], emit) => emit({ day, events: 0.5 })],
  ['spend needs null or a number', ([{ day }], emit) => emit({ day, spend: Number.NaN })],
  ['day needs a day', (_, emit) => emit({ day: '2024-02-30' })],
  ['day needs a value', (_, emit) => emit({ events: 1 })],
  ['must pass its rows to emit', ([{ day }]) => [{ day }]],
  ['must pass its rows to emit', () => Promise.reject(new Error('late'))],
  ['not extensible', ([event]) => Object.assign(event, { seen: true })],
])('an error names the user: %s', async ([message, mapUser]) => {
  await expect(runDefinition({ mapUser })).rejects.toThrow(new RegExp(`mine failed for the user "u1": .*${message}`));
});

test("a repeated key among one user's rows is an error", async () => {
  const mapUser = (_, emit) => {
    for (const n of [2, 3, 1, 4, 3]) emit({ n });
  };
  await expect(runDefinition({ ...PER_USER, mapUser })).rejects.toThrow('Two rows were emitted with n = 3');
});

test.for([
  [{ name: '../x' }, "A metric's name must be"],
  [{ columns: { day: 'date' } }, 'the type of day must be one of'],
  [{ key: ['dya'] }, 'key must be an array of column names'],
  [{ key: ['spend'] }, 'day is a day, which is not summed'],
  [{ check: {} }, '"check" is not one of the options'],
  [{ userColumn: 'day' }, 'userColumn must be the first column, of the type text'],
  [{ chart: { kind: 'bars', column: 'day' } }, 'must name a numeric column'],
])('the definition %j is refused', ([change, message]) => {
  expect(() => defineMetric({ ...COUNTS, ...change })).toThrow(message);
});
