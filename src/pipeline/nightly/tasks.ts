import { InputError } from '../../support/errors.ts';
import { connectCluster } from '../connect.ts';
import { buildStageGraph, findSkipReason, PLAN, PUBLISH } from '../graph.ts';
import { listOutOfSyncTargets, syncTargetsOrThrow } from '../publish/sync-targets.ts';
import type { Session } from '../request.ts';
import { lockOutputDirectory } from '../runs/layout.ts';
import { listDagTasks, SYNC_TASK } from './dag.ts';
import type { NightlyTask, ScheduledRun } from './task.ts';
import { runValidation } from './validate.ts';

/** Why a task is skipped, or else the arguments for the command that it runs next. */
export type TaskDecision = { skip: string } | { arguments: string[] };

const NO_INPUT = 'No input is configured or has been fetched. Set `input` in millrace.yaml.';

/** Does the part of a DAG task that precedes its command. Tasks share no state, so any of them can be cleared. */
export async function prepareTask(id: string, run: ScheduledRun & Session): Promise<TaskDecision> {
  const { datasets } = run;
  if (!listDagTasks(datasets).some((task) => task.id === id))
    throw new InputError(`The nightly run has no task "${id}".`);
  const inputTask = datasets.flatMap(({ nightly }) => nightly.inputTasks ?? []).find((task) => task.id === id);
  if (inputTask) return runUnlessSkipped(inputTask, run, () => inputTask.execute?.(run));

  const missingInputs = new Map<string, string | undefined>();
  for (const { name, nightly } of datasets) missingInputs.set(name, await nightly.findMissingInput(run));
  // Without input the pipeline would run its demo.
  if (missingInputs.values().every(Boolean)) return { skip: NO_INPUT };

  const validation = datasets.flatMap(({ nightly }) => nightly.validationTasks ?? []).find((task) => task.id === id);
  const conditions = { ...run, skip: run.config.skip, findMissingInput: (name: string) => missingInputs.get(name) };
  const reason = findSkipReason(buildStageGraph(datasets), validation?.after ?? id, conditions);
  if (reason) return { skip: reason.message };
  if (validation) return runUnlessSkipped(validation, run, () => runValidation(validation, run));
  return id === SYNC_TASK ? syncOrFail(run) : prepareStage(id, run);
}

async function runUnlessSkipped(
  task: NightlyTask,
  run: ScheduledRun,
  execute: () => Promise<void> | undefined,
): Promise<TaskDecision> {
  const skip = task.findSkipReason(run);
  if (skip) return { skip };
  await execute();
  return { arguments: [] };
}

async function prepareStage(name: string, run: ScheduledRun & Session): Promise<TaskDecision> {
  for (const { nightly } of run.datasets) await nightly.beforeStage?.(run);
  const flags = [
    `--until=${name}`,
    ...(name === PLAN ? [] : ['--resume', '--concurrent']),
    ...(name === PUBLISH ? ['--notify=warnings'] : []),
    `--out=${run.outputDirectory}`,
    ...run.datasets.flatMap(({ nightly }) => nightly.getFlags(run)),
  ];
  return { arguments: [...flags, '--', ...run.parameters.input] };
}

/** A run is published even if a target could not be updated, but the DAG's run must then fail. */
async function syncOrFail(session: Session): Promise<TaskDecision> {
  if (session.engine === 'local') return { skip: 'The local engine has no lake.' };
  if (listOutOfSyncTargets(session).length > 0) {
    using _lock = await lockOutputDirectory(session);
    await using hadoop = await connectCluster(session);
    if (hadoop) await syncTargetsOrThrow(session, hadoop);
  }
  return { arguments: [] };
}
