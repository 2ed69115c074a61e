import { existsSync } from 'node:fs';
import { mkdtempDisposable } from 'node:fs/promises';
import { join } from 'node:path';
import { buildStageGraph, listRequiredStages } from '../graph.ts';
import type { RunRequest } from '../request.ts';
import { computeFingerprint, findResumable, planOrReuse } from '../resume.ts';
import { listRuns } from '../runs/history.ts';
import { outputPaths } from '../runs/layout.ts';
import { type RunRecord, readRecord } from '../runs/record.ts';
import { SharedRun } from './shared-run.ts';

/** Opens the newest run, if it is resumable and `stageName` is all that is left to run. The caller holds the shared lock. */
export async function joinRun(request: RunRequest, stageName: string): Promise<SharedRun | undefined> {
  const { outputDirectory } = request;
  const start = Date.now();
  const [newest] = listRuns(outputDirectory);
  const runScratch = newest && outputPaths.scratch(outputDirectory, newest.id);
  if (!newest || !existsSync(runScratch) || !isReady(request, newest, stageName)) return undefined;

  await using scratch = await mkdtempDisposable(join(runScratch, 'plan-'));
  const plan = await planOrReuse(request, { startedAt: Math.floor(start / 1000), scratch: scratch.path });
  const resumable = findResumable(outputDirectory, computeFingerprint(request, plan));
  if (typeof resumable === 'string') return undefined;

  const run = new SharedRun(outputDirectory, resumable.record, resumable.plan, start, stageName);
  using _lock = await run.lockRecord();
  const { verdict, stages } = readRecord(run.directory);
  // The error of another stage stays in the record until that stage is retried.
  const isRetry = stages.some(({ name, status }) => name === stageName && ['failed', 'cancelled'].includes(status));
  if (verdict === 'stopped' || isRetry) await run.mergeRecord({ verdict: 'running', error: undefined });
  return run;
}

/** Whether the run lists the stage, and every stage that it needs has finished and cannot be invalidated. */
function isReady({ datasets }: RunRequest, { stages }: RunRecord, stageName: string): boolean {
  const graph = buildStageGraph(datasets);
  const needs = listRequiredStages(graph, stageName).slice(0, -1);
  const isVersioned = (name: string) => graph.some((node) => node.name === name && node.stage?.version);
  const isFinal = ({ name, status }: RunRecord['stages'][number]) =>
    status === 'skipped' || (status === 'finished' && !isVersioned(name));
  return (
    stages.some(({ name }) => name === stageName) && stages.filter(({ name }) => needs.includes(name)).every(isFinal)
  );
}
