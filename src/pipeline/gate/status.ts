import { escapeControlCharacters } from '../../support/printable.ts';
import type { CheckRecord } from './check.ts';

/** The run's status from its `hard` checks. A check that could not run does not count as passed. */
export function getRunStatus(checks: readonly CheckRecord[]): 'passed' | 'failed' | 'could_not_run' {
  const statuses = new Set(checks.filter(({ level }) => level === 'hard').map(({ status }) => status));
  if (statuses.has('failed')) return 'failed';
  return statuses.has('could_not_run') ? 'could_not_run' : 'passed';
}

/** The checks that failed or could not run, the hard ones first. */
export function listFailedChecks(checks: readonly CheckRecord[]): CheckRecord[] {
  const problems = checks.filter(({ status }) => status === 'failed' || status === 'could_not_run');
  return problems.toSorted((a, b) => a.level.localeCompare(b.level));
}

/** An indented line for each check that failed or could not run. */
export function formatFailedChecks(checks: readonly CheckRecord[]): string[] {
  return listFailedChecks(checks).map((check) => {
    const found = check.expected || check.actual ? `expected ${check.expected}, found ${check.actual}. ` : '';
    return escapeControlCharacters(`  ${check.name} ${getCheckOutcome(check)}: ${found}${check.detail ?? ''}`);
  });
}

/** Such as `24 passed, 1 warned, 3 skipped`. */
export function describeChecks(checks: readonly CheckRecord[]): string {
  const byOutcome = Object.groupBy(checks, getCheckOutcome);
  const outcomes = (['passed', 'failed', 'could not run', 'warned', 'skipped'] as const).filter(
    (name) => byOutcome[name],
  );
  return outcomes.map((outcome) => `${byOutcome[outcome]?.length} ${outcome}`).join(', ');
}

/** A check's outcome for display. A failed `soft` check is `warned`. */
export function getCheckOutcome({ level, status }: CheckRecord) {
  if (status === 'could_not_run') return 'could not run';
  return status === 'failed' && level === 'soft' ? 'warned' : status;
}
