import { join } from 'node:path';
import type { Dataset, PlanRequest } from '../../../pipeline/dataset.ts';
import { outputPaths } from '../../../pipeline/runs/layout.ts';
import { listBuiltInTableNames } from '../../../pipeline/tables/built-in-names.ts';
import { InputError } from '../../../support/errors.ts';
import type { EventsConfig } from '../config.ts';
import type { EventsPlan } from '../input/plan.ts';
import { getSqlName } from '../user-sql/config.ts';

/** Adds to a plan the bundle of the config's metrics. It throws if a metric or a model has a built-in table's name. */
export async function addUserMetrics<Plan extends EventsPlan | undefined>(
  plan: Plan,
  { config, scratch, outputDirectory, datasets }: PlanRequest<EventsConfig>,
): Promise<Plan> {
  if (!plan) return plan;
  for (const file of config.models) refuseBuiltInName(file, getSqlName(file), datasets);
  if (config.metrics.length === 0) return plan;
  const [{ buildMetricsBundle }, { loadUserMetrics }] = await Promise.all([import('./bundle.ts'), import('./load.ts')]);
  const paths = { bundle: join(scratch, 'metrics'), cacheDirectory: outputPaths.cache(outputDirectory, 'metrics') };
  const metrics = await buildMetricsBundle(config.metrics, paths);
  for (const [index, { name }] of (await loadUserMetrics({ metrics })).entries())
    refuseBuiltInName(config.metrics[index], name, datasets);
  return { ...plan, metrics };
}

function refuseBuiltInName(file: string, table: string, datasets: readonly Dataset[]): void {
  if (listBuiltInTableNames(datasets).has(table.toLowerCase()))
    throw new InputError(`${file}: there is a built-in table ${table.toLowerCase()} already. Give yours another name.`);
}
