import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { EVENT_TABLES } from '../../../../jobs/behavior_tables/tables.ts';
import { computeUserTotals } from '../../../../src/datasets/events/checks/user-totals.ts';
import { createDirectory } from '../../../support/cli.ts';

function computeTotals(ids) {
  const rows = ids.map((id, index) => `${id},${index % 7},1,0,0,1511600000,1511700000,1,,,browser\n`);
  const directory = createDirectory({
    'users.csv': `${Object.keys(EVENT_TABLES.find(({ name }) => name === 'users').columns).join()}\n${rows.join('')}`,
  });
  const totals = computeUserTotals(join(directory, 'users.csv'), directory);
  expect(readdirSync(directory)).toEqual(['users.csv']);
  return totals;
}

test('adds up a file of many blocks and partitions, and finds repeats that lie far apart', () => {
  const ids = Array.from({ length: 140_000 }, (_, index) => `用户${index}`);
  expect(computeTotals(ids)).toMatchObject({
    users: 140_000,
    events: [420_000, 140_000, 0, 0],
    reach: [120_000, 140_000, 0, 0],
    repeated: [],
  });
  expect(computeTotals([...ids, '用户3', '用户139999']).repeated).toEqual(['用户3', '用户139999']);
});

test('compares ids as text, and names them without the formula escape', () => {
  expect(computeTotals(['7', '007', '9007199254740993', '9007199254740992', "'=a", "'=a"]).repeated).toEqual(['=a']);
});

test('reads quoted ids with commas, quotes and line ends, across blocks', () => {
  const ids = Array.from({ length: 60_000 }, (_, index) => `"${index}, ""a""${'\n'.repeat(40)}"`);
  expect(computeTotals([...ids, '"x,""y"', '"x,""y"'])).toMatchObject({ users: 60_002, repeated: ['x,"y'] });
});

test('a header alone is no users', () => {
  expect(computeTotals([])).toMatchObject({ users: 0, segments: [] });
});
