import { formatCount, formatQuantity } from '../../support/format.ts';
import { sumBy } from '../../support/sum.ts';
import { type CheckResult, createCheckResult } from './check.ts';

/** How many violations a check's `detail` describes. */
const MAX_EXAMPLES = 5;

/** The number of violations of a rule, and descriptions of the first few. */
export interface Violations {
  count: number;
  examples: string[];
}

/** Creates an empty count of violations. */
export function createViolations(): Violations {
  return { count: 0, examples: [] };
}

/** Counts a violation, and keeps its description if it is among the first few. */
export function addViolation(violations: Violations, example: string): void {
  if (violations.count++ < MAX_EXAMPLES) violations.examples.push(example);
}

/** The violations of several partitions together. */
export function mergeViolations(groups: readonly Violations[]): Violations {
  const examples = groups.flatMap((group) => group.examples).slice(0, MAX_EXAMPLES);
  return { count: sumBy(groups, (group) => group.count), examples };
}

/** Passes if `violations` is empty. Each item describes one violation, or counts several. `noun` names their kind. */
export function expectNone(violations: readonly (string | Violations)[], noun: string): CheckResult {
  const groups = violations.map((item) => (typeof item === 'string' ? { count: 1, examples: [item] } : item));
  const { count, examples } = mergeViolations(groups);
  const remainder = count > examples.length ? ` and ${formatCount(count - examples.length)} more` : '';
  return createCheckResult(count === 0, formatQuantity(0, noun), formatQuantity(count, noun), {
    detail: `${examples.join('; ')}${remainder}.`,
  });
}
