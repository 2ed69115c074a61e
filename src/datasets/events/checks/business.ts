import { BUY, CART, FAV, PV } from '../../../events/model.ts';
import { type CheckResult, createCheckResult, skipCheck } from '../../../pipeline/gate/check.ts';
import { expectNone } from '../../../pipeline/gate/violations.ts';
import { formatCount, formatQuantity } from '../../../support/format.ts';
import type { CheckContext, Rules } from './context.ts';
import { checkNoSmallDays } from './day-volumes.ts';
import { formatPercent } from './violations.ts';

const STEPS = ['viewed', 'interested', 'bought'];
const NO_PREVIOUS = 'There is no earlier run to compare with.';

/** Checks that the figures are plausible for a shop. */
export const business: Rules = {
  funnel_narrows: ['hard', checkFunnelNarrows],
  days_possible: ['hard', checkDaysPossible],
  views_exceed_purchases: ['soft', checkViewsExceedPurchases],
  no_small_days: ['soft', checkNoSmallDays],
  volume_holds_up: ['soft', checkVolumeDrop],
  days_hold_up: ['soft', checkDayRange],
};

function checkFunnelNarrows({ tables, users }: CheckContext): CheckResult {
  const rows = tables.readRows('funnel');
  const { reach } = users();
  const reached = [reach[PV], reach[CART] + reach[FAV], reach[BUY]];
  const narrows = rows.every(
    (row, index) => row.users <= Math.min(reached[index], rows[index - 1]?.users ?? row.users),
  );
  return createCheckResult(
    narrows && rows.map(({ step }) => step).join() === STEPS.join(),
    STEPS.join(' ≥ '),
    rows.map((row) => formatCount(row.users)).join(' → '),
    { detail: 'A step is missing, or has more users than the step before it or than did its behaviour at all.' },
  );
}

function checkDaysPossible({ tables, totals }: CheckContext): CheckResult {
  const eventsByDay = totals.getGroups('eventsByDay');
  const violations = tables.readRows('daily').flatMap(({ day, dau, buy, buyers }) => {
    const eventCount = eventsByDay.get(day)?.getSum('events') ?? 0;
    return dau > eventCount || buyers > Math.min(dau, buy) || (buy > 0 && buyers === 0)
      ? `${day} has ${dau} users for ${eventCount} events, and ${buyers} buyers for ${buy} purchases`
      : [];
  });
  return expectNone(violations, 'impossible day');
}

function checkViewsExceedPurchases({ users }: CheckContext): CheckResult {
  const { events } = users();
  if (events[PV] + events[CART] + events[FAV] === 0) return skipCheck('The input has no pv, cart or fav events.');
  const actual = `${formatCount(events[PV])} pv, ${formatCount(events[BUY])} buy`;
  return createCheckResult(events[PV] >= events[BUY], 'pv ≥ buy', actual, {
    detail: 'Page views may be missing from the log, or the event names may be mapped wrongly.',
  });
}

function checkVolumeDrop({ tables, previous, limits }: CheckContext): CheckResult {
  if (!previous) return skipCheck(NO_PREVIOUS);
  const [before, now] = [previous.accounting.rows.kept, tables.accounting.rows.kept];
  const min = Math.ceil(before * (1 - limits.maxVolumeDrop));
  return createCheckResult(now >= min, `at least ${formatQuantity(min, 'row')}`, formatQuantity(now, 'row'), {
    detail: `That is over ${formatPercent(limits.maxVolumeDrop)} less than the ${formatCount(before)} that the previous run kept.`,
  });
}

/** Fails if the run has fewer days than the previous run, or an earlier last day. */
function checkDayRange({ tables, previous }: CheckContext): CheckResult {
  if (!previous) return skipCheck(NO_PREVIOUS);
  const [before, now] = [previous, tables].map((run) => {
    const daily = run.readRows('daily');
    return { days: daily.length, last: daily.at(-1)?.day ?? '' };
  });
  const describe = ({ days, last }: typeof now) => `${formatQuantity(days, 'day')}${last && ` to ${last}`}`;
  return createCheckResult(
    now.days >= before.days && now.last >= before.last,
    `at least ${describe(before)}`,
    describe(now),
    {
      detail: 'This run has fewer days than the previous one, or ends earlier.',
    },
  );
}
