import { findHiveClient, type HiveClient } from '../../engines/warehouse-clients.ts';
import { connectCluster } from '../../pipeline/connect.ts';
import type { PlanRequest } from '../../pipeline/dataset.ts';
import { outputPaths } from '../../pipeline/runs/layout.ts';
import type { EventsConfig } from './config.ts';
import { createEventsPlan } from './create-plan.ts';
import type { EventsPlan } from './input/plan.ts';

/** Plans the events of `millrace run`. An existing Hive that is too old is refused before anything is uploaded. */
export async function planRunEvents(request: PlanRequest<EventsConfig>): Promise<EventsPlan | undefined> {
  const { config, engine, inputs, skip, outputDirectory, signal } = request;
  if (engine === 'local')
    return createEventsPlan({ ...request, cacheDirectory: outputPaths.cache(outputDirectory, 'inputs') });
  if (config.warehouse.hive.url && !skip.includes('hive') && inputs.length + config.input.length > 0) {
    const { checkHiveVersion } = await import('../../engines/hive/version.ts');
    await checkHiveVersion(findHiveClient(request) as HiveClient, signal);
  }
  return createEventsPlan({ ...request, connect: () => connectCluster(request) });
}
