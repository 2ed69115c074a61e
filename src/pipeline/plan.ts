import { InputError } from '../support/errors.ts';
import type { Dataset, PlanRequest } from './dataset.ts';
import { readLatestRun } from './runs/history.ts';

/** What a run reads, as JSON. */
export interface RunPlan {
  synthetic: boolean;
  /** The plan of each dataset that has input, by dataset name. */
  datasets: Record<string, unknown>;
}

/** Plans each dataset that has input. If none has, it plans the demo. */
export async function planRun(datasets: readonly Dataset[], request: PlanRequest): Promise<RunPlan> {
  const plans = await collectPlans(datasets, (dataset) => dataset.createPlan(request));
  if (Object.keys(plans).length > 0) return { synthetic: false, datasets: plans };

  if (readLatestRun(request.outputDirectory)?.synthetic === false) {
    throw new InputError(
      `No input was given, and the synthetic demo does not replace the real data in ${request.outputDirectory}. ` +
        'Name the input, or give the demo a directory of its own with --out.',
    );
  }
  return { synthetic: true, datasets: await collectPlans(datasets, (dataset) => dataset.createDemoPlan(request)) };
}

/** The datasets that a run has, each with its plan. */
export function listPlannedDatasets(datasets: readonly Dataset[], runPlan: RunPlan): [Dataset, plan: unknown][] {
  return datasets
    .filter(({ name }) => runPlan.datasets[name])
    .map((dataset) => [dataset, runPlan.datasets[dataset.name]]);
}

async function collectPlans(
  datasets: readonly Dataset[],
  createPlan: (dataset: Dataset) => Promise<unknown>,
): Promise<RunPlan['datasets']> {
  const plans: RunPlan['datasets'] = {};
  for (const dataset of datasets) {
    const plan = await createPlan(dataset);
    if (plan) plans[dataset.name] = plan;
  }
  return plans;
}
