import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { RECURRING_CHECKS } from '../../../../src/datasets/events/checks/recurring/names.ts';
import { getRunStatus } from '../../../../src/pipeline/gate/status.ts';
import { computeCorrectedExport, GOOD, good, guests, INPUT_FAULTS, SMALL_LAST_DAY, views } from './input-faults.ts';
import { computeTables, corruptRun, generateLines, listProblems, runGate } from './support.ts';
import { goodExport, TABLE_FAULTS } from './table-faults.ts';

const FAULTS = [...INPUT_FAULTS, ...TABLE_FAULTS];

test.for(FAULTS)('%s fails on its fault (%#)', async ([name, make, detail]) => {
  const result = (await runGate({ ...(await make()), previous: good.directory }))[name];
  expect(result.status).toBe('failed');
  expect(result.detail).toMatch(detail);
  expect(result.detail).not.toMatch(/raise|gate\.max/);
});

test('every check has a fault above or in recurring.test.ts, and none fails on a good run', async () => {
  expect(new Set([...FAULTS.map(([name]) => name), ...RECURRING_CHECKS])).toEqual(
    new Set(Object.keys(await runGate(goodExport))),
  );
  expect(await listProblems(goodExport)).toEqual([]);
  expect(await listProblems({ ...good, previous: good.directory })).toEqual([]);
});

test.for([5, 20])('an unfinished last day draws no warning in a run on day %i of the month', async (day) => {
  expect(
    await listProblems(await computeTables(SMALL_LAST_DAY, {}, { startedAt: Date.UTC(2024, 2, day, 3) / 1000 })),
  ).toEqual([]);
});

test('the gate allows ten conflicting copies', async () => {
  expect((await runGate(await computeCorrectedExport(10))).event_copies_agree.status).toBe('passed');
});

test.for([
  [
    'ten bad rows in a small file',
    GOOD + generateLines(10, () => 'cut') + generateLines(10, () => '1,2,3,basket,1709290000'),
    {},
  ],
  ['exactly 5% unreadable', views(380) + generateLines(20, () => 'cut'), {}],
  ['95% guests', views(5) + guests(95), {}],
  [
    'few unreadable rows beside a narrow window',
    views(20) + views(2000, 1_709_490_000) + generateLines(5, () => '1,2,3,pv,soon'),
    { to: '2024-03-01' },
  ],
  ['a raised threshold', GOOD + generateLines(50, () => 'cut'), { gate: { maxUnreadable: 0.5 } }],
  ['met expectations', GOOD, { gate: { expectedUsers: 12, expectedRows: { min: 1, max: 1000 } } }],
])('the gate allows %s', async ([, log, settings]) => {
  expect(getRunStatus(Object.values(await runGate(await computeTables({ 'a.csv': log }, settings))))).toBe('passed');
});

test('a check whose table is missing could not run, which is neither a pass nor a failure', async () => {
  const staged = corruptRun(good, 'funnel.csv', /step/, 'step');
  rmSync(join(staged.directory, 'funnel.csv'));
  const { funnel_narrows, rows_add_up } = await runGate(staged);
  expect(funnel_narrows).toMatchObject({ status: 'could_not_run', detail: expect.stringContaining('funnel.csv') });
  expect(getRunStatus([rows_add_up, funnel_narrows])).toBe('could_not_run');
  expect(getRunStatus([rows_add_up, { ...funnel_narrows, level: 'soft' }])).toBe('passed');
});
