import { expect, test } from 'vitest';
import { formatCents, formatDayRange } from '../../src/report/format.ts';
import { createAgreementView, createStagesView } from '../../src/report/run-views.ts';

test("the time line shows overlap, and leaves out a resumed run's pauses", () => {
  const stage = (time, seconds) => ({ started: `2025-01-01T${time}Z`, seconds });
  const stages = [stage('03:00:00', 40), stage('03:00:20', 30), { status: 'skipped' }, stage('09:00:00', 50)];
  expect(createStagesView({ stages }).map(({ left, width }) => `${left}+${width}`)).toEqual([
    '0.0+40.0',
    '20.0+30.0',
    '0.0+0.0',
    '50.0+50.0',
  ]);
});

test('agreement checks form a grid of tables by verifiers', () => {
  const checks = ['hive_daily', 'spark_daily', 'dbt_top_tracks'].map((name) => ({
    name,
    domain: 'agreement',
    status: 'passed',
  }));
  expect(createAgreementView({ checks }, ['hive', 'spark', 'dbt', 'unused'])).toEqual({
    verifiers: ['hive', 'spark', 'dbt'],
    tables: [
      { table: 'daily', checks: [checks[0], checks[1], undefined] },
      { table: 'top_tracks', checks: [undefined, undefined, checks[2]] },
    ],
  });
});

test('formats amounts and ranges of days', () => {
  expect([123_456_789, -5, -0.4, 36_755.5].map(formatCents)).toEqual(['1,234,567.89', '-0.05', '0.00', '367.56']);
  expect(formatDayRange('2025-01-06')).toBe('Mon 6 Jan 2025');
  expect(formatDayRange('2025-01-06', '2025-01-12')).toBe('6 – 12 Jan 2025');
  expect(formatDayRange('2025-01-27', '2025-02-02')).toBe('27 Jan – 2 Feb 2025');
  expect(formatDayRange('2024-12-30', '2025-01-05')).toBe('30 Dec 2024 – 5 Jan 2025');
});
