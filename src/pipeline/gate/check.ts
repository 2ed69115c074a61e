import { getErrorMessage } from '../../support/errors.ts';

export type CheckDomain = 'completeness' | 'validity' | 'uniqueness' | 'consistency' | 'business' | 'agreement';

/** The result of one check. */
export interface CheckResult {
  status: 'passed' | 'failed' | 'skipped';
  /** Short, since they are shown in adjacent table cells. */
  expected: string;
  actual: string;
  /** The cause of a failure and its remedy, or why the check was skipped. */
  detail?: string;
  /** The offending input files. */
  files?: string[];
}

/** A check of a run's unpublished files. The level `hard` is an error, which prevents publishing; `soft` is a warning. */
export interface Check {
  /** In snake case, unique within a run. */
  name: string;
  domain: CheckDomain;
  level: 'hard' | 'soft';
  /** Throwing means that the check could not run, which is never a pass. */
  evaluate(): CheckResult | Promise<CheckResult>;
}

/** A check as `run.json` records it. */
export interface CheckRecord extends Omit<Check, 'evaluate'>, Omit<CheckResult, 'status'> {
  status: CheckResult['status'] | 'could_not_run';
  /** It did not pass, and `--accept` made it a warning. */
  accepted?: true;
}

/** Creates a passed or failed result. `failure` is included only in a failed one. */
export function createCheckResult(
  isPassed: boolean,
  expected: string,
  actual: string,
  failure: Pick<CheckResult, 'detail' | 'files'> = {},
): CheckResult {
  return isPassed ? { status: 'passed', expected, actual } : { status: 'failed', expected, actual, ...failure };
}

/** Creates the result of a check that does not apply to this run. */
export function skipCheck(reason: string): CheckResult {
  return { status: 'skipped', expected: '', actual: '', detail: reason };
}

/** Runs a check. An exception becomes the status `could_not_run`. */
export async function runCheck({ evaluate, ...check }: Check): Promise<CheckRecord> {
  try {
    return { ...check, ...(await evaluate()) };
  } catch (error) {
    return { ...check, status: 'could_not_run', expected: '', actual: '', detail: getErrorMessage(error) };
  }
}

/** Makes a check that failed or could not run a warning, and records that it was accepted. */
export function acceptCheck(check: CheckRecord): CheckRecord {
  if (check.status === 'passed' || check.status === 'skipped') return check;
  return { ...check, level: 'soft', accepted: true, detail: `${check.detail} This was accepted with --accept.` };
}
