import type { FunnelSettings } from '../../../events/model.ts';
import { type CheckResult, skipCheck } from '../../../pipeline/gate/check.ts';
import { expectNone } from '../../../pipeline/gate/violations.ts';
import type { CheckContext, Rules } from './context.ts';
import { listDifferences, listRangeErrors } from './violations.ts';

/** Checks the config's funnels against themselves and against the events of their steps. */
export const funnelConsistency: Rules = {
  funnels_match_events: ['hard', checkFunnels],
};

function checkFunnels(context: CheckContext): CheckResult {
  const { funnels } = context.plan.settings;
  if (funnels.length === 0) return skipCheck('The config has no funnels.');
  const violations = funnels.flatMap((funnel) =>
    funnel.steps.flatMap((_, index) => listStepErrors(context, funnel, index)),
  );
  return expectNone([context.totals.getFunnelStepErrors(), ...violations], 'difference');
}

function listStepErrors(
  { totals, users }: CheckContext,
  { name, steps, sameItem, by }: FunnelSettings,
  index: number,
): string[] {
  const [key, label] = [`${name} ${index + 1}`, `users at step ${index + 1} of ${name}`];
  const step = totals.getGroup('funnelSteps', key);
  if (step.rowCount === 0) return [`${label}: no row in funnels.csv`];
  const userCount = step.getSum('users');
  const events = steps[index].map((eventName) => totals.getGroup('funnelEventsByName', eventName));
  const range = {
    // Every event of the first step starts a chain, unless the chain needs an item.
    min: index === 0 && !sameItem ? Math.max(...events.map((days) => days.getMax('users'))) : 0,
    max: Math.min(
      users().users,
      events.reduce((total, days) => total + days.getSum('users'), 0),
    ),
  };
  const breakdownUserCount = by ? totals.getGroup('funnelBreakdowns', key).getSum('users') : userCount;
  return [
    ...listRangeErrors(label, userCount, range, 'daily_events.csv and users.csv'),
    ...listDifferences(label, { 'the row for all users': userCount, 'the breakdown rows': breakdownUserCount }),
  ];
}
