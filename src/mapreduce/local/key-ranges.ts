import type { SortedRun } from './spill-file.ts';

/** A byte range of a spill file that holds sorted records. */
export type Segment = Omit<SortedRun, 'samples'>;

/**
 * One reduce task: the keys from `from` (inclusive) to `to` (exclusive), as Latin-1, and the segments that may hold
 * them.
 */
export interface KeyRange {
  /** The range's index in key order. */
  index: number;
  from: string;
  to?: string;
  weight: number;
  segments: Segment[];
}

/** The bytes that were shuffled. */
export function sumShuffledBytes(runs: readonly SortedRun[]): number {
  return runs.reduce((total, run) => run.samples.reduce((sum, sample) => sum + sample.weight, total), 0);
}

/**
 * Divides the keys into about `count` ranges of equal weight. Skewed ranges come first, so that they do not finish
 * last.
 */
export function planRanges(runs: readonly SortedRun[], count: number): KeyRange[] {
  const target = sumShuffledBytes(runs) / count;
  const samples = runs.flatMap((run) => run.samples).sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key)));
  const ranges: KeyRange[] = [];
  samples.forEach(({ key, weight }, i) => {
    const last = ranges.at(-1);
    if (!last || (last.weight >= target && key !== samples[i - 1].key)) {
      if (last) last.to = key;
      ranges.push({ index: ranges.length, from: last ? key : '', weight, segments: [] });
    } else last.weight += weight;
  });
  for (const range of ranges)
    range.segments = runs.map((run) => findSegment(run, range)).filter(({ start, end }) => start < end);
  const getSkewedWeight = (range: KeyRange): number => (range.weight > 2 * target ? range.weight : 0);
  return ranges.sort((a, b) => getSkewedWeight(b) - getSkewedWeight(a));
}

function findSegment({ fd, start, end, samples }: SortedRun, { from, to }: KeyRange): Segment {
  return {
    fd,
    start: samples.findLast((sample) => sample.key < from)?.offset ?? start,
    end: (to === undefined ? undefined : samples.find((sample) => sample.key >= to)?.offset) ?? end,
  };
}
