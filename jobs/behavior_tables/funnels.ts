import { compareBytes, type Entry, type FunnelSettings, type Metric } from 'millrace';
import { ALL_USERS, FunnelFold } from './funnel-fold.ts';

/** By step: its users, and the lower median of their seconds. */
type StepTotals = { users: number; medianSeconds?: number }[];

/** The users who reach each step of the config's funnels, and how long they take. */
export const funnels: Metric = {
  name: 'funnels',
  columns: {
    funnel: 'text',
    breakdown: 'text',
    step_index: 'count',
    step: 'text',
    users: 'count',
    median_seconds: 'count',
  },
  key: ['funnel', 'breakdown', 'step_index'],
  verifiers: ['spark'],
  checks: {
    funnel_medians_possible: {
      findViolation({ step_index, users, median_seconds: median }) {
        const isPossible = users === 0 ? median === null : median !== null && (step_index !== 1 || median === 0);
        return isPossible ? undefined : `median_seconds is ${median ?? 'empty'} for ${users} users`;
      },
    },
  },
  appliesTo: (settings) => settings.funnels.length > 0,
  createFold(context) {
    const folds = context.settings.funnels.map((funnel) => new FunnelFold(funnel, context));
    return {
      addEvents(events) {
        for (const fold of folds) fold.addEvents(events);
      },
      endUsers() {
        for (const fold of folds) fold.endUsers();
      },
      listEntries: () => folds.values().flatMap((fold) => fold.listEntries()),
      getBytes: () => folds.reduce((total, fold) => total + fold.bytes, 0),
    };
  },
  *finish({ entries, settings }) {
    const groups = Iterator.from(summarizeGroups(entries));
    let next = groups.next();
    for (const funnel of settings.funnels.toSorted((a, b) => compareBytes(a.name, b.name))) {
      if (next.value?.funnel !== funnel.name) yield* listRows(funnel, '', []);
      for (; next.value?.funnel === funnel.name; next = groups.next())
        yield* listRows(funnel, next.value.breakdown, next.value.totals);
    }
  },
};

function listRows({ name, steps }: FunnelSettings, breakdown: string, totals: StepTotals) {
  return steps.map((names, step) => [
    name,
    breakdown,
    step + 1,
    names.join('|'),
    totals[step]?.users ?? 0,
    totals[step]?.medianSeconds,
  ]);
}

/** Each funnel and breakdown's totals, from its histograms. */
function* summarizeGroups(entries: Iterable<Entry>) {
  let group: { funnel: string; breakdown: string; totals: StepTotals } | undefined;
  let usersSoFar = 0;
  for (const [key, [count]] of entries) {
    const [funnel, breakdown, step, seconds] = key as [string, string, number, number];
    if (group?.funnel !== funnel || group.breakdown !== breakdown) {
      if (group) yield group;
      group = { funnel, breakdown, totals: [] };
    }
    if (seconds === ALL_USERS) group.totals[step] = { users: count };
    usersSoFar = seconds === ALL_USERS ? 0 : usersSoFar + count;
    if (2 * usersSoFar >= group.totals[step].users) group.totals[step].medianSeconds ??= seconds;
  }
  if (group) yield group;
}
