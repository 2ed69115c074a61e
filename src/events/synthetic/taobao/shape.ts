// The measured shape of Alibaba's public Taobao log, which the synthetic one imitates.
import { createDistribution, createHistogramDistribution } from '../random.ts';

export const DAY_SECONDS = 86_400;

/** Midnight of 2017-11-25 in Asia/Shanghai. */
export const FIRST_SECOND = 1_511_539_200;

/** Each day's share of the rows, and of the users who are active. */
export const DAYS = [0.103, 0.104, 0.099, 0.105, 0.104, 0.102, 0.112, 0.136, 0.135].map((rows, day) => ({
  rows,
  users: day < 7 ? 0.72 : 0.98,
}));

// biome-ignore format: one value for each hour
const PERCENT_BY_HOUR = [
  3.5, 1.6, 0.8, 0.4, 0.5, 0.7, 1.6, 2.6, 3.3, 4.0, 4.5, 4.6, 4.0, 5.1, 5.0, 5.5, 5.4, 4.6, 4.9, 6.5, 7.8, 8.8, 7.9, 6.1,
];

export const SECOND_OF_DAY = createHistogramDistribution(PERCENT_BY_HOUR, 3600);

// biome-ignore format: probability, value
export const EVENTS_PER_USER = createDistribution([
  [0, 5], [0.1, 20], [0.25, 40], [0.5, 79], [0.75, 137], [0.9, 222], [0.96, 300], [0.99, 420], [1, 600],
]);

/** With this many events to a visit, a sixth of a user's gaps are longer than half an hour. */
export const EVENTS_PER_VISIT = 6.3;

// biome-ignore format: probability, value
export const SECONDS_WITHIN_VISIT = createDistribution([[0, 2], [0.3, 25], [0.6, 77], [0.9, 260], [1, 900]]);

export const ITEMS = 2 ** 22;

// biome-ignore format: probability, value
export const ITEM_RANK = createDistribution([[0, 0], [0.02, 400], [0.25, ITEMS / 100], [0.7, ITEMS / 6], [1, ITEMS]]);

// biome-ignore format: probability, value
export const CATEGORY_RANK = createDistribution([[0, 0], [0.25, 10], [0.6, 100], [0.92, 1000], [1, 9439]]);

/** The cumulative probabilities of pv, cart and fav. The remainder is buy. */
export const BEHAVIOR_BOUNDS = [0.896, 0.951, 0.98] as const;

export const INVALID_TIME_SHARE = 0.00055;
export const DUPLICATE_SHARE = 5e-7;
