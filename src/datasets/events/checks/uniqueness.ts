import { type CheckResult, createCheckResult } from '../../../pipeline/gate/check.ts';
import type { CheckContext, Rules } from './context.ts';

/** Checks that no key is repeated. */
export const uniqueness: Rules = {
  users_unique: ['hard', checkUsersUnique],
  keys_unique: ['hard', ({ tableChecks, scannedTables }) => tableChecks.checkUniqueKeys(scannedTables)],
};

function checkUsersUnique({ users }: CheckContext): CheckResult {
  const { repeated } = users();
  return createCheckResult(
    repeated.length === 0,
    'one row a user',
    repeated.length === 0 ? 'one row a user' : 'repeated users',
    {
      detail: `users.csv has more than one row for ${repeated.join(', ')}.`,
    },
  );
}
