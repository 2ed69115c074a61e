import { existsSync } from 'node:fs';
import { mkdir, mkdtempDisposable, readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { tryAcquireLock } from '../../support/lock.ts';

const PREFIX = '.millrace-';
const LOCK_FILE = 'job.lock';
/** Written once the lock is held, so that a directory that is still being created is not taken for a stale one. */
const LOCKED_MARKER = 'job.locked';

/** Creates a job's scratch directory, which is removed on disposal, and removes those that killed jobs left beside it. */
export async function createScratchDirectory(parent: string): Promise<AsyncDisposable & { path: string }> {
  await mkdir(parent, { recursive: true });
  await removeStaleDirectories(parent);
  await using resources = new AsyncDisposableStack();
  const { path } = resources.use(await mkdtempDisposable(join(parent, PREFIX)));
  const lock = tryAcquireLock(join(path, LOCK_FILE));
  resources.defer(async () => {
    await rm(join(path, LOCKED_MARKER), { force: true });
    lock?.[Symbol.dispose]();
  });
  await writeFile(join(path, LOCKED_MARKER), '');
  const owned = resources.move();
  return { path, [Symbol.asyncDispose]: () => owned.disposeAsync() };
}

async function removeStaleDirectories(parent: string): Promise<void> {
  for (const entry of await readdir(parent, { withFileTypes: true }).catch(() => [])) {
    const path = join(parent, entry.name);
    if (!entry.name.startsWith(PREFIX) || !entry.isDirectory() || !existsSync(join(path, LOCKED_MARKER))) continue;
    try {
      using lock = tryAcquireLock(join(path, LOCK_FILE));
      if (lock) await rm(path, { recursive: true, force: true });
    } catch {
      // It belongs to another user, or another job is removing it.
    }
  }
}
