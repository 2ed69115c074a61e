import { mkdir } from 'node:fs/promises';
import { type Cluster, ensureStarted } from '../cluster/index.ts';
import { setDashboardSchema } from '../cluster/services/superset.ts';
import { getGoldSchema } from '../engines/trino/service.ts';
import { InputError, RunError } from '../support/errors.ts';
import { connectCluster } from './connect.ts';
import { createLakeTarget } from './lake/target.ts';
import { syncTargets } from './publish/sync-targets.ts';
import type { Session } from './request.ts';
import { lockOutputDirectory, outputPaths } from './runs/layout.ts';

/** Makes the dashboards show an output directory. Before its first run it gets empty tables, so that no chart fails. */
export async function showInDashboards(session: Session, cluster: Cluster): Promise<void> {
  const { outputDirectory, progress } = session;
  await ensureStarted(cluster, ['superset'], progress.log);
  using _lock = await lockOutputDirectory(session);
  await mkdir(outputPaths.scratch(outputDirectory), { recursive: true });
  await using hadoop = await connectCluster(session);
  if (!hadoop?.own)
    throw new InputError(
      'The dashboards show only runs on the cluster that Millrace set up, and another is configured.',
    );
  const [failure] = await syncTargets(session, hadoop, [createLakeTarget(session.datasets)]);
  if (failure) throw new RunError(failure);
  await setDashboardSchema(cluster, getGoldSchema(hadoop));
}
