import type { Metric } from 'millrace';

const STEPS = ['viewed', 'interested', 'bought'];

/** The users who viewed, then showed interest, then bought. */
export const funnel: Metric = {
  name: 'funnel',
  columns: { step: 'text', users: 'count' },
  key: ['step'],
  order: 'unspecified',
  verifiers: ['spark'],
  createFold() {
    const users = STEPS.map(() => 0);
    return {
      addUser({ funnelSteps }) {
        for (let step = 0; step < funnelSteps; step++) users[step]++;
      },
      listEntries: () => [[[], users]],
    };
  },
  finish({ entries }) {
    const [[, users] = [[], []]] = entries;
    return STEPS.map((name, step) => [name, users[step] ?? 0]);
  },
};
