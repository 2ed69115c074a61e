import { BUY, formatRatio, type Metric } from 'millrace';
import { BROWSER, createRfmScorer, getRfmKey, RfmHistogram } from './rfm.ts';

const [USERS, EVENTS, BUYS] = [0, 1, 2];

/** Users and their average events and purchases, by segment. */
export const segments: Metric = {
  name: 'segments',
  columns: { segment: 'text', users: 'count', avg_events: 'decimal2', avg_buys: 'decimal2' },
  key: ['segment'],
  verifiers: ['spark'],
  createFold() {
    const histogram = new RfmHistogram(3);
    return {
      addUser(user) {
        const sums = histogram.addUser(getRfmKey(user));
        for (const count of user.counts) sums[EVENTS] += count;
        sums[BUYS] += user.counts[BUY];
      },
      listEntries: () => histogram.listEntries(),
    };
  },
  finish({ entries }) {
    const histogram = [...entries];
    const score = createRfmScorer(histogram);
    const bySegment = Map.groupBy(histogram, ([[rfmKey]]) => (rfmKey === 0 ? BROWSER : score(Number(rfmKey))[2]));
    return [...bySegment.keys()].sort().map((segment) => {
      const [users, events, buys] = [USERS, EVENTS, BUYS].map((index) =>
        (bySegment.get(segment) ?? []).reduce((total, [, sums]) => total + sums[index], 0),
      );
      return [segment, users, formatRatio(events, users, 2), formatRatio(buys, users, 2)];
    });
  },
};
