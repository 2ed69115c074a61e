import { findCluster, hasService } from '../../cluster/index.ts';
import type { QueryResult } from '../../engines/query-result.ts';
import { getErrorMessage } from '../../support/errors.ts';
import { connectCluster } from '../connect.ts';
import { queryLake } from '../lake/target.ts';
import { listOutOfSyncTargets, syncTargetsOrThrow } from '../publish/sync-targets.ts';
import type { Session } from '../request.ts';
import { lockOutputDirectory } from '../runs/layout.ts';
import { getPublishedRun } from './published-run.ts';

/** Queries the published tables: with Trino where the cluster has it, and otherwise with DuckDB. */
export async function queryPublishedTables(session: Session, sql: string): Promise<QueryResult> {
  const { outputDirectory, engine, config, signal, datasets } = session;
  const { directory } = getPublishedRun(outputDirectory);
  await using hadoop =
    engine === 'hadoop' && hasService(findCluster(), 'trino') ? await connectCluster(session) : undefined;
  if (!hadoop?.own) return await queryLocally(session, directory, sql);
  if (listOutOfSyncTargets(session).length > 0) {
    using _lock = await lockOutputDirectory(session);
    await syncTargetsOrThrow(session, hadoop);
  }
  try {
    return await queryLake({ config, outputDirectory, signal, hadoop }, sql);
  } catch (error) {
    const missingTable = /Table 'iceberg\.gold\w*\.(?:builtin_)?(\w+)' does not exist/.exec(
      getErrorMessage(error),
    )?.[1];
    if (!datasets.some(({ lazyViews = [] }) => lazyViews.some(({ name }) => name === missingTable))) throw error;
    session.progress.log(`The lake has no table ${missingTable}, so DuckDB runs this query.`);
    return await queryLocally(session, directory, sql);
  }
}

async function queryLocally(session: Session, directory: string, sql: string): Promise<QueryResult> {
  const [{ queryDirectory }, { listLazyTables }] = await Promise.all([import('./local.ts'), import('./lazy-views.ts')]);
  const options = { signal: session.signal, lazyTables: listLazyTables(session, directory) };
  return queryDirectory(directory, session.datasets, sql, options);
}
