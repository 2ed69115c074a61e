import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { setTimeout } from 'node:timers/promises';

const SQLITE_BUSY = 5;
const POLL_MS = 100;
const LOCK_STATEMENTS = { exclusive: 'begin exclusive', shared: 'begin; select * from sqlite_schema' };

/** Any number of processes can hold a `shared` lock at once, while none holds it as `exclusive`. */
export type LockMode = keyof typeof LOCK_STATEMENTS;

/**
 * Acquires the lock, or returns `undefined` if it is held. It is SQLite's file lock, which the kernel releases
 * when the process exits, so a crash leaves no stale lock. Never open or delete `file` by other means while it is held.
 */
export function tryAcquireLock(file: string, mode: LockMode = 'exclusive'): Disposable | undefined {
  mkdirSync(dirname(file), { recursive: true });
  const database = new DatabaseSync(file);
  try {
    database.exec(`pragma journal_mode = off; ${LOCK_STATEMENTS[mode]}`);
    return { [Symbol.dispose]: () => database.close() };
  } catch (error) {
    database.close();
    if ((error as { errcode?: number }).errcode === SQLITE_BUSY) return undefined;
    throw error;
  }
}

/** Waits for the lock, and calls `onWait` once if it is held. Declare the result with `using`. */
export async function acquireLock(
  file: string,
  { onWait, signal, mode }: { onWait?(): void; signal?: AbortSignal; mode?: LockMode } = {},
): Promise<Disposable> {
  let lock = tryAcquireLock(file, mode);
  if (!lock) onWait?.();
  while (!lock) {
    // Two simultaneous attempts may both fail, so the retry delay has jitter.
    await setTimeout(POLL_MS * (0.5 + Math.random()), undefined, { signal });
    lock = tryAcquireLock(file, mode);
  }
  return lock;
}
