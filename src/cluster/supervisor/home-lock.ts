import { join } from 'node:path';
import { acquireLock } from '../../support/lock.ts';
import type { Logger } from '../service.ts';

/** Acquires the lock that serialises installing, starting and stopping in a home. Declare the result with `using`. */
export function lockHome(home: string, log: Logger): Promise<Disposable> {
  return acquireLock(join(home, 'run/lock'), {
    onWait: () => log('Waiting for another command to finish with the cluster…'),
  });
}
