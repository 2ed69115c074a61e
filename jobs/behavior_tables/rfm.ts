// A score needs all buyers. So folds count buyers by the values that are scored, and the finishing step ranks those.
import type { Entry, UserSummary } from 'millrace';

/** Above every day number. */
const DAY_RANGE = 2 ** 16;

/** The segment of those who never bought. */
export const BROWSER = 'browser';

/** A user's number of orders and last purchase day, as one integer. It is 0 for those who never bought. */
export function getRfmKey({ orderDays, buyDays }: UserSummary): number {
  return orderDays.length * DAY_RANGE + (buyDays.at(-1) ?? 0);
}

/** Sums by RFM key, of which the first counts the users. */
export class RfmHistogram {
  readonly #sums = new Map<number, number[]>();
  readonly #width: number;

  constructor(width = 1) {
    this.#width = width;
  }

  /** Counts a user, and returns the sums of their key. */
  addUser(rfmKey: number): number[] {
    const sums = this.#sums.get(rfmKey) ?? this.#sums.getOrInsert(rfmKey, Array(this.#width).fill(0));
    sums[0]++;
    return sums;
  }

  /** Each key is `prefix`, then the RFM key. */
  listEntries(...prefix: number[]): Iterable<Entry> {
    return this.#sums.entries().map(([rfmKey, sums]) => [[...prefix, rfmKey], sums]);
  }
}

/** A function from a buyer's RFM key to their R score, F score and segment. `entries` are those of all histograms. */
export function createRfmScorer(
  entries: readonly Entry[],
): (rfmKey: number) => [r: number, f: number, segment: string] {
  const buyers = entries.map(([key, [count]]) => [Number(key.at(-1)), count]).filter(([rfmKey]) => rfmKey > 0);
  const buyerCount = buyers.reduce((total, [, count]) => total + count, 0);
  const [scoreRecency, scoreFrequency] = [getLastBuyDay, getOrderCount].map((measure) => {
    const counts = new Map<number, number>();
    for (const [rfmKey, count] of buyers) counts.set(measure(rfmKey), (counts.get(measure(rfmKey)) ?? 0) + count);
    return createScorer(
      [...counts].sort(([a], [b]) => a - b),
      buyerCount,
    );
  });
  return (rfmKey) => {
    const [r, f] = [scoreRecency(getLastBuyDay(rfmKey)), scoreFrequency(getOrderCount(rfmKey))];
    return [r, f, chooseSegment(getOrderCount(rfmKey), r, f)];
  };
}

/**
 * A function from a value to its score from 1 to 5, by the middle of its buyers' ranks, so that equal values score
 * equally. `counts` ascend by value, and only the lowest value of each score is kept.
 */
export function createScorer(
  counts: Iterable<[value: number, count: number]>,
  buyerCount: number,
): (value: number) => number {
  const minimums: number[] = [];
  let below = 0;
  for (const [value, equal] of counts) {
    const score = 1 + Math.floor((5 * (2 * below + equal)) / (2 * buyerCount));
    while (minimums.length < score) minimums.push(value);
    below += equal;
  }
  return (value) => minimums.findLastIndex((minimum) => minimum <= value) + 1;
}

function chooseSegment(orderCount: number, r: number, f: number): string {
  if (orderCount >= 2 && r >= 4 && f >= 4) return 'high_value';
  if (orderCount >= 2 && r <= 2 && f >= 3) return 'at_risk';
  return 'buyer';
}

function getOrderCount(rfmKey: number): number {
  return Math.floor(rfmKey / DAY_RANGE);
}

function getLastBuyDay(rfmKey: number): number {
  return rfmKey % DAY_RANGE;
}
