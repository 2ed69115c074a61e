import { InputError, RunError } from '../../support/errors.ts';
import type { HiveClient } from '../warehouse-clients.ts';
import { openHiveSession } from './session.ts';

/** Hive 3 has neither partitioned temporary tables nor all the settings of `hive/session.sql`. */
const MIN_MAJOR_VERSION = 4;

/** Throws if the server is too old. If it cannot be queried, the stage that needs it reports that. */
export async function checkHiveVersion(client: HiveClient, signal: AbortSignal): Promise<void> {
  await using session = await openHiveSession(client, signal);
  try {
    const [, [version]] = await Array.fromAsync(session.query('version.sql'));
    assertSupportedVersion(version);
  } catch (error) {
    if (!(error instanceof RunError)) throw error;
  }
}

/** Throws if `version`, the result of Hive's `version()`, is below the minimum. */
export function assertSupportedVersion(version: string): void {
  if (Number.parseInt(version, 10) >= MIN_MAJOR_VERSION) return;
  throw new InputError(
    `The server at warehouse.hive.url is Hive ${version.split(' ')[0]}, and Millrace needs Hive ${MIN_MAJOR_VERSION} or later. ` +
      'Use --skip hive, which skips Spark too, or name another server.',
  );
}
