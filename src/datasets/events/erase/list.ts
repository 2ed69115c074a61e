import { hash, randomBytes } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { ENGINES, type Engine } from '../../../engines/names.ts';
import type { Erasure } from '../../../events/erasure/erasure.ts';
import { writeFileAtomicallySync } from '../../../storage/atomic-file.ts';
import { getErrorMessage, RunError } from '../../../support/errors.ts';

const KEY_BYTES = 32;
const OWNER_ONLY = 0o600;

const hashedIds = v.array(v.tuple([v.number(), v.number(), v.string()]));
const storedList = v.object({
  format: v.literal(1),
  keyDigest: v.string(),
  pendingEngines: v.array(v.picklist(ENGINES)),
  users: hashedIds,
  devices: hashedIds,
  sharedDevices: hashedIds,
});

/** An output directory's list of erased ids. */
export interface ErasureList {
  erasure: Erasure;
  /** The engines whose stored data may still have a listed id. */
  pendingEngines: Engine[];
}

/** The files of the list and of its key. */
export function getErasurePaths(outputDirectory: string): { list: string; key: string } {
  return { list: join(outputDirectory, '.state', 'erased.json'), key: join(outputDirectory, '.state', 'erased.key') };
}

/** Reads the list, if anyone is erased. It throws if the list is unusable, since a run would then publish those people. */
export function readErasureList(outputDirectory: string): ErasureList | undefined {
  const paths = getErasurePaths(outputDirectory);
  if (!existsSync(paths.list)) return undefined;
  try {
    const stored = v.parse(storedList, JSON.parse(readFileSync(paths.list, 'utf8')));
    const { keyDigest, pendingEngines, users, devices, sharedDevices } = stored;
    const key = readFileSync(paths.key, 'utf8').trim();
    if (hash('sha256', key) !== keyDigest) throw new Error(`${paths.key} holds another key`);
    return { erasure: { key, users, devices, sharedDevices }, pendingEngines };
  } catch (error) {
    throw new RunError(
      `Cannot use the list of erased ids, ${paths.list}: ${getErrorMessage(error)}. ` +
        'Restore it and its key from a backup, or delete it and erase everyone again.',
    );
  }
}

/** Stores a new key, and returns an empty list that uses it. */
export function createErasure(outputDirectory: string): Erasure {
  const key = randomBytes(KEY_BYTES).toString('hex');
  writeFileAtomicallySync(getErasurePaths(outputDirectory).key, `${key}\n`, OWNER_ONLY);
  return { key, users: [], devices: [], sharedDevices: [] };
}

/** Replaces the list atomically. By default it is pending on every engine. */
export function writeErasureList(
  outputDirectory: string,
  { key, ...ids }: Erasure,
  pendingEngines: readonly Engine[] = ENGINES,
): void {
  const stored = { format: 1, keyDigest: hash('sha256', key), pendingEngines, ...ids };
  writeFileAtomicallySync(getErasurePaths(outputDirectory).list, `${JSON.stringify(stored)}\n`, OWNER_ONLY);
}
