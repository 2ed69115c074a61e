import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { listPlannedDatasets, type RunPlan } from './plan.ts';
import type { RunRequest } from './request.ts';
import { computeFingerprint, findResumable, planOrReuse, saveCheckpoint } from './resume.ts';
import { ActiveRun } from './runs/active.ts';
import { listRuns } from './runs/history.ts';
import { formatRunId, outputPaths } from './runs/layout.ts';
import { removeStaleRuns, removeTree } from './runs/prune.ts';
import { FORMAT, hasFinishedStage, REPORT_FILE, type RunRecord } from './runs/record.ts';
import { restoreLatestRecord } from './runs/restore-record.ts';

/** Plans a run and creates its directories, or resumes the unfinished one. If planning fails, no run is recorded. */
export async function beginRun(request: RunRequest): Promise<ActiveRun> {
  const { outputDirectory, progress, signal } = request;
  await restoreLatestRecord(request);
  const start = new Date();
  const scratch = outputPaths.scratch(outputDirectory, formatRunId(start));
  // A killed run's files may be what fills the disk, so only those that `--resume` can use are kept during planning.
  const [newest] = listRuns(outputDirectory);
  const isResumable = newest && (hasFinishedStage(newest) || newest.verdict === 'stopped');
  await removeStaleRuns(outputDirectory, isResumable ? newest.id : undefined);
  await mkdir(scratch, { recursive: true });
  try {
    progress.update('input');
    const plan = await planOrReuse(request, { startedAt: Math.floor(start.getTime() / 1000), scratch });
    signal.throwIfAborted();
    if (plan.synthetic) progress.log('No input was given, so this is the demo, on SYNTHETIC data.');
    const run = await resumeOrStart(request, plan, start);
    for (const line of run.record.chose) progress.log(line);
    await removeStaleRuns(outputDirectory, run.record.id);
    await run.save();
    return run;
  } catch (error) {
    await removeTree(scratch);
    throw signal.aborted ? signal.reason : error;
  } finally {
    progress.end('input');
  }
}

async function resumeOrStart(request: RunRequest, plan: RunPlan, start: Date): Promise<ActiveRun> {
  const { outputDirectory, progress } = request;
  const fingerprint = computeFingerprint(request, plan);
  const resumable = request.resume ? findResumable(outputDirectory, fingerprint) : undefined;
  if (typeof resumable === 'object') {
    const { id, started, seconds, stages } = resumable.record;
    progress.log(`Resuming run ${id}.`);
    await removeTree(join(outputPaths.run(outputDirectory, id), REPORT_FILE));
    const record = { ...(await createRecord(request, resumable.plan, start)), id, started, seconds, stages };
    return new ActiveRun(outputDirectory, record, resumable.plan, start.getTime());
  }

  if (resumable) progress.log(`${resumable}, so this one starts from the beginning.`);
  const run = new ActiveRun(outputDirectory, await createRecord(request, plan, start), plan, start.getTime());
  await saveCheckpoint(run.scratch, fingerprint, plan);
  await mkdir(run.directory, { recursive: true });
  return run;
}

async function createRecord(
  { engine, config, datasets }: RunRequest,
  runPlan: RunPlan,
  start: Date,
): Promise<RunRecord> {
  const descriptions = await Promise.all(
    listPlannedDatasets(datasets, runPlan).map(([dataset, plan]) => dataset.describePlan(plan)),
  );
  const settings = datasets.map((dataset) => dataset.getRecordSettings?.(runPlan.datasets[dataset.name], config));
  return {
    format: FORMAT,
    id: formatRunId(start),
    verdict: 'running',
    started: start.toISOString(),
    seconds: 0,
    engine,
    synthetic: runPlan.synthetic,
    skipped: [],
    chose: descriptions.map(({ description }) => description),
    notes: [],
    inputs: descriptions.flatMap(({ inputs }) => inputs),
    settings: Object.assign({}, ...settings),
    stages: [],
    checks: [],
    dataSets: {},
  };
}
