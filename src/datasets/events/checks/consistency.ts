import { BEHAVIORS, REJECTIONS, ROW_STATUSES } from '../../../events/model.ts';
import { type CheckResult, createCheckResult } from '../../../pipeline/gate/check.ts';
import { getDividendRange, listRatioErrors } from '../../../pipeline/gate/ratio.ts';
import { expectNone } from '../../../pipeline/gate/violations.ts';
import { formatCount } from '../../../support/format.ts';
import { sumBy } from '../../../support/sum.ts';
import type { CheckContext, Rules } from './context.ts';
import { expectEqual, listKeys, listRangeErrors, type ValuesBySource } from './violations.ts';

type Named = [string, ValuesBySource];

/** Checks that totals are equal across tables. */
export const consistency: Rules = {
  rows_add_up: ['hard', checkRowTotals],
  file_rows_add_up: ['hard', checkFileRowTotals],
  event_totals_agree: ['hard', checkEventTotals],
  categories_within_totals: ['hard', checkCategoryTotals],
  user_totals_agree: ['hard', checkUserTotals],
  retention_matches_dau: ['hard', checkRetentionAgainstDau],
  segments_match_users: ['hard', checkSegmentsAgainstUsers],
};

function checkRowTotals({ accounting }: CheckContext): CheckResult {
  const { rows } = accounting;
  const classified = sumBy(ROW_STATUSES, (status) => rows[status]);
  return createCheckResult(
    rows.read === classified,
    `${formatCount(rows.read)} read`,
    `${formatCount(classified)} with a status`,
    {
      detail: 'Rows were lost, or counted twice, between reading and the tables.',
    },
  );
}

function checkFileRowTotals({ accounting }: CheckContext): CheckResult {
  const { rows, files } = accounting;
  const run = { ...rows, valid: rows.duplicate + rows.kept };
  return expectEqual([
    ...files.map((file): Named => {
      const classified = file.valid + sumBy(REJECTIONS, (status) => file[status]);
      return [`rows of ${file.file}`, { read: file.read, 'its statuses': classified }];
    }),
    ...(['read', 'valid', ...REJECTIONS] as const).map(
      (status): Named => [status, { 'the run': run[status], 'its files': sumBy(files, (file) => file[status]) }],
    ),
  ]);
}

function checkEventTotals({ tables, accounting, totals, users }: CheckContext): CheckResult {
  const daily = tables.readRows('daily');
  return expectEqual([
    [
      'events',
      {
        'accounting.json': accounting.rows.kept,
        'daily_events.csv': totals.getTotal('eventsByDay').getSum('events'),
      },
    ],
    ...BEHAVIORS.map(
      (behavior, index): Named => [
        behavior,
        {
          'daily.csv': sumBy(daily, (row) => row[behavior]),
          'hourly.csv': sumBy(tables.readRows('hourly'), (row) => row[behavior]),
          'reach.csv': tables.readRows('reach').find((row) => row.behavior === behavior)?.events ?? '',
          'users.csv': users().events[index],
          'accounting.json': accounting.behaviors[behavior].kept,
        },
      ],
    ),
  ]);
}

/** Compares the sums of `categories.csv` with the count of lines that have a category. */
function checkCategoryTotals({ accounting, totals }: CheckContext): CheckResult {
  const sums = totals.getTotal('categories');
  return expectEqual(
    BEHAVIORS.map((behavior) => [
      behavior,
      { 'categories.csv': sums.getSum(behavior), 'accounting.json': accounting.categoryLines[behavior] },
    ]),
  );
}

function checkUserTotals({ tables, totals: tableTotals, users }: CheckContext): CheckResult {
  const totals = users();
  const cohorts = tableTotals.getTotal('newUsersByDay').getSum('users');
  const viewed = tables.readRows('funnel').find(({ step }) => step === 'viewed')?.users ?? '';
  return expectEqual([
    ['users', { 'users.csv': totals.users, 'retention.csv': cohorts }],
    ['viewers', { 'users.csv': totals.reach[0], 'funnel.csv': viewed }],
    ['active days', { 'users.csv': totals.activeDays, 'daily.csv': sumBy(tables.readRows('daily'), (row) => row.dau) }],
    ...BEHAVIORS.map((behavior, index): Named => {
      const reached = tables.readRows('reach').find((row) => row.behavior === behavior)?.users ?? '';
      return [`users with a ${behavior}`, { 'users.csv': totals.reach[index], 'reach.csv': reached }];
    }),
  ]);
}

function checkRetentionAgainstDau({ tables, totals }: CheckContext): CheckResult {
  const dau = new Map(tables.readRows('daily').map((row) => [row.day, row.dau]));
  const retained = totals.getGroups('retainedUsersByDay');
  return expectEqual(
    listKeys(dau, retained).map((day) => [
      `users on ${day}`,
      { 'daily.csv': dau.get(day) ?? 0, 'retention.csv': retained.get(day)?.getSum('users') ?? 0 },
    ]),
  );
}

function checkSegmentsAgainstUsers({ tables, accounting, users }: CheckContext): CheckResult {
  const written = new Map(tables.readRows('segments').map((row) => [row.segment, row]));
  const counted = new Map(users().segments.map((row) => [row.segment, row]));
  const events = { min: 0, max: 0 };
  const violations = listKeys(written, counted).flatMap((segment) => {
    const [row, totals] = [written.get(segment), counted.get(segment)];
    if (!row || !totals || row.users !== totals.users) {
      return `users of ${segment}: ${row?.users ?? 'no row'} in segments.csv, ${totals?.users ?? 0} in users.csv`;
    }
    // avg_events includes `refund` and `other` events, so users.csv gives only a lower bound for it.
    const { min, max } = getDividendRange(row.avg_events, row.users);
    events.min += Math.max(min, totals.events);
    events.max += max;
    return [
      ...(max < totals.events
        ? listRatioErrors(`avg_events of ${segment}`, row.avg_events, totals.events, totals.users)
        : []),
      ...listRatioErrors(`avg_buys of ${segment}`, row.avg_buys, totals.buys, totals.users),
    ];
  });
  if (violations.length > 0) return expectNone(violations, 'difference');
  return expectNone(
    listRangeErrors('events in accounting.json', accounting.rows.kept, events, 'avg_events in segments.csv'),
    'difference',
  );
}
