import { type CheckResult, createCheckResult, skipCheck } from '../../../pipeline/gate/check.ts';
import { expectNone } from '../../../pipeline/gate/violations.ts';
import { getErrorMessage } from '../../../support/errors.ts';
import { formatCount, formatList, formatQuantity } from '../../../support/format.ts';
import type { Expectation } from './config.ts';
import type { CheckContext, Rules } from './context.ts';
import { checkNoMissingDays } from './day-volumes.ts';
import { checkInputUnchanged } from './input-unchanged.ts';

/** Checks that no file, table, row or day is missing. */
export const completeness: Rules = {
  tables_present: ['hard', checkTablesPresent],
  files_accounted_for: ['hard', checkFilesAccountedFor],
  input_unchanged: ['hard', checkInputUnchanged],
  expected_rows: [
    'hard',
    (run) => checkExpectation(run.limits.expectedRows, 'expectedRows', run.tables.accounting.rows.read),
  ],
  expected_users: ['hard', (run) => checkExpectation(run.limits.expectedUsers, 'expectedUsers', run.users().users)],
  no_missing_days: ['soft', checkNoMissingDays],
};

function checkTablesPresent({ tableChecks, scannedTables, users }: CheckContext): CheckResult {
  const violations = tableChecks.listUnreadableTables(scannedTables);
  try {
    users();
  } catch (error) {
    violations.push(getErrorMessage(error));
  }
  return expectNone(violations, 'unreadable table');
}

function checkFilesAccountedFor({ tables, plan }: CheckContext): CheckResult {
  const counted = new Set(tables.accounting.files.map(({ file }) => file));
  const files = plan.files.map(({ name }) => name).filter((name) => !counted.has(name));
  const [given, found] = [plan.files.length, tables.accounting.files.length];
  return createCheckResult(
    files.length === 0 && given === found,
    formatQuantity(given, 'file'),
    formatQuantity(found, 'file'),
    {
      detail: files.length > 0 ? `No row count for ${formatList(files)}.` : 'Rows were counted for files not given.',
      files,
    },
  );
}

function checkExpectation(expectation: Expectation | undefined, setting: string, actual: number): CheckResult {
  if (expectation === undefined) return skipCheck(`gate.${setting} is not set.`);
  const { min = 0, max } = typeof expectation === 'number' ? { min: expectation, max: expectation } : expectation;
  const range =
    max === undefined ? `at least ${formatCount(min)}` : [...new Set([min, max])].map(formatCount).join('..');
  return createCheckResult(actual >= min && actual <= (max ?? actual), range, formatCount(actual), {
    detail: `The expectation comes from gate.${setting} in the config.`,
  });
}
