import { expect, test } from 'vitest';
import { generateLogChunks } from '../../../src/events/synthetic/log.ts';

const [START, END] = [1_511_539_200, 1_512_316_800];
const generateText = (log) => Buffer.concat([...generateLogChunks(log)]).toString();
const generateLines = (log) => generateText(log).split('\n').slice(0, -1);
const generateRows = (log) => generateLines(log).map((line) => line.split(','));
const isInWindow = (row) => row[4] >= START && row[4] < END;
const getMedian = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const getShare = (rows, predicate) => rows.filter(predicate).length / rows.length;

test.each([1, 2, 99, 12_345])('writes exactly %i rows, the same in both orders', (rows) => {
  for (const crawler of [0, 0.2, 1]) {
    const byUser = generateLines({ rows, crawler });
    expect(byUser).toHaveLength(rows);
    expect(generateLines({ rows, crawler, order: 'time' }).sort()).toEqual(byUser.sort());
  }
});

test('the seed determines the log', () => {
  expect(generateText({ rows: 500, seed: 7 })).toBe(generateText({ rows: 500, seed: 7 }));
  expect(generateText({ rows: 500, seed: 7 })).not.toBe(generateText({ rows: 500, seed: 8 }));
});

test('rows are sorted by user as text and then by time, or by time alone', () => {
  const byUser = generateRows({ rows: 20_000 })
    .filter(isInWindow)
    .map((row) => `${row[0]} ${row[4]}`);
  expect(byUser).toEqual(byUser.toSorted());
  const byTime = generateRows({ rows: 20_000, order: 'time' })
    .filter(isInWindow)
    .map((row) => row[4]);
  expect(byTime).toEqual(byTime.toSorted());
});

test('the log has the shape of the real one', () => {
  const all = generateRows({ rows: 200_000 });
  const rows = all.filter(isInWindow);
  const users = [...Map.groupBy(rows, (row) => row[0]).values()];
  const gaps = users.flatMap((events) =>
    events.slice(1).map((row, previousIndex) => row[4] - events[previousIndex][4]),
  );
  const categories = [...Map.groupBy(rows, (row) => row[2]).values()].map(({ length }) => length).sort((a, b) => b - a);

  expect(1 - rows.length / all.length).toBeCloseTo(0.00055, 3);
  expect(getShare(rows, (row) => row[3] === 'pv')).toBeCloseTo(0.896, 2);
  expect(getShare(rows, (row) => row[3] === 'buy')).toBeCloseTo(0.02, 2);
  expect(getShare(rows, (row) => Math.floor((row[4] - START) / 3600) % 24 === 21)).toBeCloseTo(0.088, 2);
  expect(getShare(rows, (row) => row[4] >= END - 86_400)).toBeCloseTo(0.135, 2);
  expect(getMedian(users.map(({ length }) => length))).toBeCloseTo(78, -1);
  expect(getMedian(gaps)).toBeCloseTo(75, -1);
  expect(getShare(gaps, (gap) => gap > 1800)).toBeCloseTo(0.16, 1);
  expect(categories.slice(0, 10).reduce((sum, next) => sum + next) / rows.length).toBeCloseTo(0.25, 1);
});

test('one user can have a share of the rows', () => {
  expect(getShare(generateRows({ rows: 10_000, crawler: 0.2 }), (row) => row[0] === '1')).toBe(0.2);
});

test.each([
  ['prefixed', /^[uic]\d+$/],
  ['long', /^[1-9]\d{18}$/],
  ['uuid', /^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/],
])('%s ids map one-to-one to the integer ids', (ids, pattern) => {
  const [plain, styled] = [generateRows({ rows: 3000 }), generateRows({ rows: 3000, ids })];
  expect(styled.flatMap((row) => row.slice(0, 3)).filter((id) => !pattern.test(id))).toEqual([]);
  for (const column of [0, 1, 2]) {
    const countDistinct = (rows) => new Set(rows.map((row) => row[column])).size;
    expect(countDistinct(styled)).toBe(countDistinct(plain));
  }
});
