import { existsSync } from 'node:fs';
import { mkdir, mkdtempDisposable, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { createFileAtomically } from '../../storage/atomic-file.ts';
import { acquireLock } from '../../support/lock.ts';
import type { LazyView } from '../dataset.ts';
import type { Session } from '../request.ts';
import { outputPaths } from '../runs/layout.ts';
import type { LazyTable } from './table-names.ts';

/** The datasets' lazy views of the run in `directory`. Each is cached, for the last run that was queried. */
export function listLazyTables(session: Session, directory: string): LazyTable[] {
  return session.datasets
    .flatMap(({ lazyViews = [] }) => lazyViews)
    .map((view) => ({ name: view.name, materialize: () => materializeView(view, session, directory) }));
}

/** Deletes the cached lazy views, after waiting for any that is being written. */
export async function removeLazyViews({ datasets, outputDirectory, signal }: Session): Promise<void> {
  for (const view of datasets.flatMap(({ lazyViews = [] }) => lazyViews)) {
    using _lock = await acquireLock(getLockPath(outputDirectory, view), { signal });
    await rm(getCacheDirectory(outputDirectory, view), { recursive: true, force: true });
  }
}

function getCacheDirectory(outputDirectory: string, { name }: LazyView): string {
  return outputPaths.cache(outputDirectory, join('views', name));
}

function getLockPath(outputDirectory: string, { name }: LazyView): string {
  return outputPaths.namedLock(outputDirectory, `view-${name}`);
}

async function materializeView(view: LazyView, session: Session, directory: string): Promise<string> {
  const { outputDirectory, signal } = session;
  const cacheDirectory = getCacheDirectory(outputDirectory, view);
  const path = join(cacheDirectory, `${basename(directory)}.parquet`);
  if (existsSync(path)) return path;
  using _lock = await acquireLock(getLockPath(outputDirectory, view), { signal });
  if (existsSync(path)) return path;
  await rm(cacheDirectory, { recursive: true, force: true });
  await mkdir(cacheDirectory, { recursive: true });
  await using scratch = await mkdtempDisposable(join(cacheDirectory, 'scratch-'));
  await createFileAtomically(path, (file) => view.writeParquet({ ...session, directory, scratch: scratch.path }, file));
  return path;
}
