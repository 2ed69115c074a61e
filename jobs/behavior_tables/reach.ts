import { BEHAVIORS, formatRatio, type Metric, PV } from 'millrace';

/** Each behaviour's events and users, in no order of time. */
export const reach: Metric = {
  name: 'reach',
  columns: { behavior: 'text', events: 'count', users: 'count', share_of_viewers: 'decimal4' },
  key: ['behavior'],
  order: 'unspecified',
  verifiers: ['hive'],
  createFold() {
    const events = BEHAVIORS.map(() => 0);
    const users = BEHAVIORS.map(() => 0);
    return {
      addUser({ counts }) {
        for (let behavior = 0; behavior < BEHAVIORS.length; behavior++) {
          events[behavior] += counts[behavior];
          users[behavior] += Math.sign(counts[behavior]);
        }
      },
      listEntries: () => BEHAVIORS.map((_, behavior) => [[behavior], [events[behavior], users[behavior]]]),
    };
  },
  finish({ entries }) {
    const totals = Object.fromEntries(Array.from(entries, ([[behavior], sums]) => [behavior, sums]));
    return BEHAVIORS.map((name, behavior) => {
      const [events, users] = totals[behavior] ?? [0, 0];
      return [name, events, users, formatRatio(users, totals[PV]?.[1] ?? 0, 4)];
    });
  },
};
