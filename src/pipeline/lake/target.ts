import type { QueryResult } from '../../engines/query-result.ts';
import { ensureS3Access, getGoldSchema, hasClusterService, openTrino } from '../../engines/trino/service.ts';
import type { Dataset } from '../dataset.ts';
import type { PublishTarget, PublishTargetContext } from '../publish/target.ts';

/** The target that updates `iceberg.gold.*` with the published tables and the history of runs. */
export function createLakeTarget(datasets: readonly Dataset[]): PublishTarget {
  const publish = async (context: PublishTargetContext): Promise<void> =>
    (await import('./publish.ts')).publishLake(context, datasets);
  return {
    name: 'the lake',
    applies: ({ hadoop }) => hasClusterService(hadoop, 'trino'),
    sync: publish,
    recordRuns: publish,
    purge: async (context) => (await import('./publish.ts')).purgeLake(context),
  };
}

/** Runs a user's statement on Trino, where unqualified names refer to the output directory's published tables. */
export async function queryLake({ hadoop, config, signal }: PublishTargetContext, sql: string): Promise<QueryResult> {
  if (config.lake.location) await ensureS3Access();
  const { queryTrino } = await import('../../engines/trino/client.ts');
  return queryTrino({ ...(await openTrino(signal)), schema: getGoldSchema(hadoop) }, sql.trimEnd().replace(/;$/, ''));
}
