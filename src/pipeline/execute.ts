import type { Hadoop } from '../engines/hadoop/hadoop.ts';
import { createLocalRunner } from '../mapreduce/local/runner.ts';
import { withRunId } from '../mapreduce/runner.ts';
import type { RunContext } from './context.ts';
import { runGate } from './gate/run-gate.ts';
import { buildStageGraph, GATE, getMaxParallelStages, listRequiredStages, PLAN, type StageNode } from './graph.ts';
import type { RunRequest } from './request.ts';
import { updateCheckpoint } from './resume.ts';
import type { ActiveRun } from './runs/active.ts';
import { readLatestRun } from './runs/history.ts';
import { outputPaths } from './runs/layout.ts';
import { runStages } from './schedule.ts';
import { selectStages } from './select.ts';

/** Runs the unfinished stages up to `request.until`, or else up to the gate, and records them in `run.record`. */
export async function executeStages(request: RunRequest, run: ActiveRun, hadoop?: Hadoop): Promise<void> {
  const { until, datasets, progress } = request;
  const { record } = run;
  const graph = buildStageGraph(datasets);
  const baseContext = createBaseContext(request, run, hadoop);
  const getContext = (node: StageNode): RunContext => {
    const dataset = datasets.find(({ name }) => name === node.dataset);
    const plan = dataset && run.plan.datasets[dataset.name];
    if (!dataset || !plan) return baseContext;
    return {
      ...baseContext,
      plan,
      listStagedFiles: async () => (await import('./sql/table-files.ts')).listQueryableFiles(run.directory, [dataset]),
      // A stage may amend the plan.
      get tables() {
        return dataset.listTables(plan);
      },
    };
  };
  const findMissingInput = (dataset: string) =>
    run.plan.datasets[dataset] ? undefined : 'The run has no input for it.';
  const getVersion = (node: StageNode) => node.stage?.version?.(getContext(node));
  const selected = await selectStages(graph, { ...request, hadoop, findMissingInput }, record.stages, getVersion);
  record.stages = [...selected, { name: GATE, status: 'pending' }];
  const getRecord = (name: string) => record.stages.find((stage) => stage.name === name);

  const stages = graph.flatMap((node) => (node.stage ? { stage: node.stage, context: getContext(node) } : []));
  record.skipped = stages.flatMap(({ stage }) => (getRecord(stage.name)?.status === 'skipped' && stage.verifier) || []);
  const gate = {
    name: GATE,
    needs: listRequiredStages(graph, GATE).slice(0, -1),
    run: (context: RunContext) => runGate(stages, record, context, request.accept),
  };

  if (until && until !== PLAN && !getRecord(until)) progress.log(`This run has no ${until} stage.`);
  const required = listRequiredStages(graph, until ?? GATE);
  const tasks = [...stages, { stage: gate, context: baseContext }].flatMap((task) => {
    const stageRecord = getRecord(task.stage.name);
    return stageRecord?.status === 'pending' && required.includes(stageRecord.name)
      ? { ...task, record: stageRecord }
      : [];
  });
  const maxParallelStages = getMaxParallelStages(request);
  await runStages({ tasks, signal: baseContext.signal, maxParallelStages, progress, save: () => run.save() });
}

function createBaseContext(request: RunRequest, run: ActiveRun, hadoop?: Hadoop): RunContext {
  const { outputDirectory, config, skip, full, signal } = request;
  const { record, directory, scratch } = run;
  const latest = readLatestRun(outputDirectory);
  return {
    id: record.id,
    startedAt: Math.floor(Date.parse(record.started) / 1000),
    config,
    outputDirectory,
    directory,
    scratch,
    synthetic: record.synthetic,
    plan: undefined,
    savePlan: () => updateCheckpoint(scratch, run.plan),
    tables: [],
    listStagedFiles: async () => [],
    previous: latest?.synthetic === record.synthetic ? outputPaths.run(outputDirectory, latest.id) : undefined,
    skip,
    full,
    runner: hadoop ? withRunId(hadoop.runner, record.id) : createLocalRunner(),
    hadoop,
    signal: hadoop ? AbortSignal.any([signal, hadoop.lost]) : signal,
    ready: Promise.resolve(),
    onProgress: () => {},
  };
}
