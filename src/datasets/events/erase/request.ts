import { existsSync } from 'node:fs';
import type { Erasure } from '../../../events/erasure/erasure.ts';
import { HashedIdSet } from '../../../events/erasure/hashed-ids.ts';
import { ANONYMOUS_PREFIX } from '../../../events/identity/page-kinds.ts';
import { IdNormalizer } from '../../../events/parse/id-normalizer.ts';
import type { Session } from '../../../pipeline/request.ts';
import { lockOutputDirectory, outputPaths } from '../../../pipeline/runs/layout.ts';
import { restoreLatestRecord } from '../../../pipeline/runs/restore-record.ts';
import { InputError } from '../../../support/errors.ts';
import type { EventsConfig } from '../config.ts';
import { applyErasure } from './erase.ts';
import { createErasure, readErasureList, writeErasureList } from './list.ts';
import { formatErasureSummary } from './summary.ts';

/** Adds `userIds` to the output directory's list, removes everyone on it, and logs what was not reached. */
export async function eraseUsers(session: Session<EventsConfig>, userIds: readonly string[]): Promise<void> {
  const { outputDirectory, progress } = session;
  const ids = userIds.map(normalizeUserId);
  if (!existsSync(outputPaths.run(outputDirectory)))
    throw new InputError(`There are no runs in ${outputDirectory}. Name the output directory with --out.`);
  using _lock = await lockOutputDirectory(session);
  const listed = readErasureList(outputDirectory)?.erasure;
  if (!listed && ids.length === 0) throw new InputError('Name the user ids to erase.');
  const erasure = addUsers(listed ?? createErasure(outputDirectory), ids);
  writeErasureList(outputDirectory, erasure);
  await restoreLatestRecord(session);
  progress.log(formatErasureSummary(session, await applyErasure(session, erasure)));
}

/** Completes an erasure that is pending on the session's engine. The caller holds the lock. */
export async function completePendingErasure(session: Session<EventsConfig>): Promise<void> {
  const list = readErasureList(session.outputDirectory);
  if (!list?.pendingEngines.includes(session.engine)) return;
  session.progress.log('Completing an unfinished `millrace erase` first.');
  session.progress.log(formatErasureSummary(session, await applyErasure(session, list.erasure)));
}

function normalizeUserId(text: string): string {
  const id = new IdNormalizer([]).normalize(text);
  if (id === '' || id === ANONYMOUS_PREFIX) throw new InputError(`${JSON.stringify(text)} is not a user id.`);
  return id;
}

function addUsers(erasure: Erasure, ids: readonly string[]): Erasure {
  const users = new HashedIdSet(erasure.key, erasure.users);
  const devices = new HashedIdSet(erasure.key, erasure.devices);
  for (const id of ids) {
    users.add(id);
    if (id.startsWith(ANONYMOUS_PREFIX)) devices.add(id.slice(ANONYMOUS_PREFIX.length));
  }
  return { ...erasure, users: users.listEntries(), devices: devices.listEntries() };
}
