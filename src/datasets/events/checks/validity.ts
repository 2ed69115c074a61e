import { type CheckResult, createCheckResult } from '../../../pipeline/gate/check.ts';
import { listRatioErrors } from '../../../pipeline/gate/ratio.ts';
import { expectNone } from '../../../pipeline/gate/violations.ts';
import { formatQuantity } from '../../../support/format.ts';
import type { CheckContext, Rules } from './context.ts';

/** Checks that individual values are valid. */
export const validity: Rules = {
  times_in_range: ['hard', checkTimesInRange],
  user_rows_possible: ['hard', checkUserRows],
  ratios_exact: ['hard', checkRatios],
};

function checkTimesInRange({ tables, plan }: CheckContext): CheckResult {
  const { from, to } = plan.settings;
  const days = tables.readRows('daily').filter(({ day }) => day < (from ?? day) || day > (to ?? day));
  const hours = tables.readRows('hourly').filter(({ hour }) => hour > 23);
  return expectNone(
    [
      ...days.map(({ day }) => `daily.csv has ${day}, outside the window`),
      ...hours.map(({ hour }) => `hourly.csv has the hour ${hour}`),
    ],
    'out-of-range row',
  );
}

function checkUserRows({ users }: CheckContext): CheckResult {
  const { rows, ids } = users().impossible;
  return createCheckResult(rows === 0, '0 impossible rows', formatQuantity(rows, 'impossible row'), {
    detail: `In users.csv the counts, times, active days or scores contradict each other for ${ids.join(', ')}.`,
  });
}

function checkRatios({ tables, totals }: CheckContext): CheckResult {
  const viewers = tables.readRows('reach').find(({ behavior }) => behavior === 'pv')?.users ?? 0;
  return expectNone(
    [
      ...tables
        .readRows('reach')
        .flatMap((row) => listRatioErrors(`share of ${row.behavior}`, row.share_of_viewers, row.users, viewers)),
      totals.getConversionErrors(),
    ],
    'difference',
  );
}
