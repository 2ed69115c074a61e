import { join } from 'node:path';
import { getErrorCode, getErrorMessage, InputError } from '../support/errors.ts';
import { listPlannedDatasets } from './plan.ts';
import { copyPreviousTables } from './publish/copy-previous-tables.ts';
import { swapLatest } from './publish/swap.ts';
import type { Session } from './request.ts';
import type { ActiveRun } from './runs/active.ts';
import { describeTables, listDatasetFiles } from './runs/dataset-files.ts';
import { readLatestRun } from './runs/history.ts';
import { getLatestRunId } from './runs/layout.ts';
import { removeTree } from './runs/prune.ts';
import { hasFinishedStage, type RunStatus } from './runs/record.ts';

/** How a run ended without a result of the gate. */
export interface Failure {
  verdict: 'bad_input' | 'could_not_run';
  error: string;
}

/** Publishes a run that passed the gate, with the published tables of the datasets that it does not have. */
export async function publishRun(session: Session, run: ActiveRun): Promise<void> {
  const latest = readLatestRun(session.outputDirectory);
  await recordOrigins(session, run);
  if (latest) await copyPreviousTables(session, run.record, latest);
  run.record.previous = latest?.id;
  await writeFinalRecord(session, run, 'passed');
  await swapLatest(session.outputDirectory, run.record.id);
}

/** Writes the final record and the report of a run that is not published. */
export async function finalizeUnpublished(session: Session, run: ActiveRun, status: RunStatus): Promise<void> {
  await recordOrigins(session, run);
  await writeFinalRecord(session, run, status);
}

/** Records the error that ended a run, and removes the run's files unless `--resume` can use them. */
export async function recordFailure(session: Session, run: ActiveRun, error: unknown): Promise<void> {
  // After the swap the run is published, whatever fails next.
  if (getLatestRunId(session.outputDirectory) === run.record.id) return;
  const { record } = run;
  if (!hasFinishedStage(record) || error instanceof InputError || isDiskFull(error)) {
    await removeTree(run.scratch);
    for (const dataset of session.datasets) {
      for (const file of await listDatasetFiles(run.directory, dataset)) await removeTree(join(run.directory, file));
    }
  }
  Object.assign(record, describeFailure(session, error), { dataSets: {}, previous: undefined });
  // If the disk has no room for the record, the next run finds it unfinished and closes it.
  await finalizeUnpublished(session, run, record.verdict).catch(() => {});
}

/** The fields of `run.json` that describe an error. */
export function describeFailure({ outputDirectory }: Session, error: unknown): Failure {
  const prefix = isDiskFull(error) ? `The disk is full while writing under ${outputDirectory}: ` : '';
  return {
    verdict: error instanceof InputError ? 'bad_input' : 'could_not_run',
    error: prefix + getErrorMessage(error),
  };
}

async function writeFinalRecord({ datasets, writeReport }: Session, run: ActiveRun, status: RunStatus): Promise<void> {
  run.record.verdict = status;
  for (const dataset of datasets)
    Object.assign(run.record, await dataset.readRecordFields?.(run.directory, run.record));
  run.updateDuration();
  await writeReport(run.directory, run.record);
  await run.save();
}

async function recordOrigins({ datasets }: Session, { record, plan: runPlan, directory }: ActiveRun): Promise<void> {
  const stages = record.stages.filter(({ status }) => status === 'finished').map(({ name }) => name);
  for (const [dataset, plan] of listPlannedDatasets(datasets, runPlan)) {
    const files = await describeTables(directory, dataset);
    if (files.tables.length === 0) continue;
    const { description } = await dataset.describePlan(plan);
    record.dataSets[dataset.name] = { run: record.id, synthetic: record.synthetic, description, stages, ...files };
  }
}

/** Workers and child processes report the system error's message, but not its code. */
function isDiskFull(error: unknown): boolean {
  return /ENOSPC|EDQUOT/.test(`${getErrorCode(error)} ${getErrorMessage(error)}`);
}
