import type { CheckResult } from '../../../pipeline/gate/check.ts';
import { expectNone } from '../../../pipeline/gate/violations.ts';
import { formatCount } from '../../../support/format.ts';

/** One quantity, by the file or table that states it. */
export type ValuesBySource = Record<string, number | string>;

/** Passes if each quantity has the same value in all of its sources. */
export function expectEqual(quantities: readonly [name: string, values: ValuesBySource][]): CheckResult {
  return expectNone(
    quantities.flatMap(([name, values]) => listDifferences(name, values)),
    'difference',
  );
}

/** Describes the difference, if a quantity does not have the same value in all of its sources. */
export function listDifferences(name: string, values: ValuesBySource): string[] {
  const isEqual = new Set(Object.values(values)).size <= 1;
  return isEqual ? [] : [`${name}: ${Object.entries(values).map(describeValue).join(', ')}`];
}

/** Describes the error, if `value` is outside the inclusive range that `source` implies. */
export function listRangeErrors(
  name: string,
  value: number,
  { min = 0, max = Number.POSITIVE_INFINITY },
  source: string,
): string[] {
  if (value >= min && value <= max) return [];
  const bound = value < min ? `at least ${formatCount(min)}` : `at most ${formatCount(max)}`;
  return [`${name}: ${formatCount(value)}, but ${bound} by ${source}`];
}

/** The keys that any of `maps` has. */
export function listKeys(...maps: ReadonlyMap<string, unknown>[]): string[] {
  return [...new Set(maps.flatMap((map) => [...map.keys()]))];
}

/** A threshold as a percentage, such as `0.1%`. */
export function formatPercent(share: number): string {
  return `${Number((share * 100).toPrecision(10))}%`;
}

function describeValue([source, value]: [string, number | string]): string {
  return `${typeof value === 'number' ? formatCount(value) : value || 'nothing'} in ${source}`;
}
