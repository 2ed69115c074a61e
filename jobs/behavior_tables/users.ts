import { BEHAVIORS, formatCells, type Metric } from 'millrace';
import { BEHAVIOR_COUNTS } from './columns.ts';
import { BROWSER, createRfmScorer, getRfmKey, RfmHistogram } from './rfm.ts';

const NO_SCORES = formatCells([null, null, BROWSER]);

/** Each user's events, times and scores. */
export const users: Metric = {
  name: 'users',
  columns: {
    user_id: 'text',
    ...BEHAVIOR_COUNTS,
    first_ts: 'count',
    last_ts: 'count',
    active_days: 'count',
    r_score: 'count',
    f_score: 'count',
    segment: 'text',
  },
  key: ['user_id'],
  order: 'unspecified',
  verifiers: ['spark'],
  userRows: true,
  createFold({ rows, getUserId }) {
    const histogram = new RfmHistogram();
    return {
      addUser(user) {
        rows.startRow(getUserId(user.user));
        for (let behavior = 0; behavior < BEHAVIORS.length; behavior++) rows.addCount(user.counts[behavior]);
        rows.addCount(user.firstTs);
        rows.addCount(user.lastTs);
        rows.addCount(user.activeDays.length);
        const rfmKey = getRfmKey(user);
        if (rfmKey === 0) rows.addCells(NO_SCORES);
        else histogram.addUser(rfmKey);
        rows.endRow(rfmKey || undefined);
      },
      listEntries: () => histogram.listEntries(),
    };
  },
  finish({ entries }) {
    const score = createRfmScorer([...entries]);
    return (rfmKey: string) => score(Number(rfmKey));
  },
};
