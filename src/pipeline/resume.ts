import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeFileAtomically } from '../storage/atomic-file.ts';
import { BUILD_DIGEST_FILE, hashCodeFiles } from '../support/code-digest.ts';
import { hashJson } from '../support/hash-json.ts';
import { getPackagePath } from '../support/package-root.ts';
import type { PlanRequest } from './dataset.ts';
import { listVerifiers } from './graph.ts';
import { listPlannedDatasets, planRun, type RunPlan } from './plan.ts';
import type { RunRequest } from './request.ts';
import { listRuns } from './runs/history.ts';
import { getLatestRunId, outputPaths } from './runs/layout.ts';
import { FORMAT, type RunRecord } from './runs/record.ts';

const CHECKPOINT_FILE = 'checkpoint.json';
const CLUSTER_CODE_DIRECTORIES = ['java', 'templates'];

/** What must be unchanged for a run to be resumed. */
export type Fingerprint = Record<'input' | 'settings' | 'code', string>;

interface Checkpoint {
  format: typeof FORMAT;
  fingerprint: Fingerprint;
  plan: RunPlan;
}

/** Hashes the input files' names, sizes and times, the settings that affect the stages, and the package's code. */
export function computeFingerprint({ config, engine, skip, datasets }: RunRequest, runPlan: RunPlan): Fingerprint {
  const { cluster, hadoop, warehouse } = config;
  const parts = listPlannedDatasets(datasets, runPlan).map(([dataset, plan]) => dataset.getFingerprint(plan, config));
  // Each verifier's code is in the package directory of its name.
  const directories = engine === 'local' ? [] : [...CLUSTER_CODE_DIRECTORIES, ...listVerifiers(datasets)];
  return {
    // The demo generates its input again for each run.
    input: hashJson([Object.keys(runPlan.datasets), runPlan.synthetic || parts.map(({ input }) => input)], 'sha1'),
    settings: hashJson(
      [{ cluster, hadoop, warehouse, engine, skip: skip.toSorted() }, parts.map(({ settings }) => settings)],
      'sha1',
    ),
    code: readFileSync(BUILD_DIGEST_FILE, 'utf8') + hashCodeFiles(directories.map((name) => getPackagePath(name))),
  };
}

/** Saves what a later process needs to resume this run. */
export function saveCheckpoint(scratch: string, fingerprint: Fingerprint, plan: RunPlan): Promise<void> {
  const checkpoint: Checkpoint = { format: FORMAT, fingerprint, plan };
  return writeFileAtomically(join(scratch, CHECKPOINT_FILE), JSON.stringify(checkpoint));
}

/** Replaces the plan in a run's checkpoint. */
export function updateCheckpoint(scratch: string, plan: RunPlan): Promise<void> {
  const { fingerprint }: Checkpoint = JSON.parse(readFileSync(join(scratch, CHECKPOINT_FILE), 'utf8'));
  return saveCheckpoint(scratch, fingerprint, plan);
}

/** Returns the newest run with its plan if it can be resumed, and otherwise the reason. */
export function findResumable(
  outputDirectory: string,
  fingerprint: Fingerprint,
): { record: RunRecord; plan: RunPlan } | string {
  const unfinished = findUnfinishedRun(outputDirectory);
  if (!unfinished) return 'There is no unfinished run to resume';
  const { record, checkpoint } = unfinished;
  const changed = (['input', 'settings', 'code'] as const).filter(
    (part) => checkpoint.fingerprint[part] !== fingerprint[part],
  );
  return changed.length > 0
    ? `The ${changed.join(' and ')} changed since run ${record.id}`
    : { record, plan: checkpoint.plan };
}

/** Plans a run. With `--resume`, a dataset whose input is unchanged takes its plan from the checkpoint, and reads no file. */
export async function planOrReuse(
  request: RunRequest,
  options: Pick<PlanRequest, 'startedAt' | 'scratch'>,
): Promise<RunPlan> {
  const { datasets, outputDirectory } = request;
  const earlierPlans = request.resume ? findUnfinishedRun(outputDirectory)?.checkpoint.plan.datasets : undefined;
  let isReused = false;
  function reusePlan<Plan>(dataset: string, isCurrent: (plan: Plan) => boolean): Plan | undefined {
    const earlierPlan = earlierPlans?.[dataset] as Plan | undefined;
    if (!earlierPlan || !isCurrent(earlierPlan)) return undefined;
    isReused = true;
    return earlierPlan;
  }
  const plan = await planRun(datasets, { ...request, ...options, reusePlan });
  if (!isReused || typeof findResumable(outputDirectory, computeFingerprint(request, plan)) === 'object') return plan;
  // A reused plan names files in the unfinished run's scratch directory, which a new run removes.
  return planRun(datasets, { ...request, ...options });
}

function findUnfinishedRun(outputDirectory: string): { record: RunRecord; checkpoint: Checkpoint } | undefined {
  const [record] = listRuns(outputDirectory);
  const file = record && join(outputPaths.scratch(outputDirectory, record.id), CHECKPOINT_FILE);
  if (!file || !existsSync(file) || record.id === getLatestRunId(outputDirectory)) return undefined;
  return { record, checkpoint: JSON.parse(readFileSync(file, 'utf8')) };
}
