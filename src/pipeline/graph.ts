// The stage graph, from which the scheduler's work and the Airflow DAG are both derived.
import type { Engine } from '../engines/names.ts';
import type { Config } from './config.ts';
import type { RunContext } from './context.ts';
import type { Dataset } from './dataset.ts';
import type { Stage } from './stage.ts';

/** The nodes that belong to no dataset: the first of every run, and the last two. */
export const PLAN = 'plan';
export const GATE = 'gate';
export const PUBLISH = 'publish';

/** A node of the graph. `stage` and `dataset` are set on those that a dataset defines. */
export interface StageNode {
  name: string;
  needs: readonly string[];
  stage?: Stage;
  dataset?: string;
}

/** What decides whether a stage runs. */
export interface StageConditions extends Pick<RunContext, 'skip' | 'hadoop'> {
  config: Config;
  engine: Engine;
  /** Returns why the run has no input for a dataset, or undefined if it has. */
  findMissingInput(dataset: string): string | undefined;
}

/** Why a stage does not run. `isReported` means that `run.json` lists it as skipped: a verifier that could have run. */
export interface SkipReason {
  message: string;
  isReported?: boolean;
}

/** Every node, each after those that it needs. */
export function buildStageGraph(datasets: readonly Dataset[]): StageNode[] {
  const nodes = datasets.flatMap(({ name: dataset, stages }) =>
    stages.map((stage) => ({ name: stage.name, needs: stage.needs.length > 0 ? stage.needs : [PLAN], stage, dataset })),
  );
  return [
    { name: PLAN, needs: [] },
    ...nodes,
    { name: GATE, needs: nodes.map(({ name }) => name) },
    { name: PUBLISH, needs: [GATE] },
  ];
}

/** The names of the datasets' verification engines. */
export function listVerifiers(datasets: readonly Dataset[]): string[] {
  return datasets.flatMap(({ stages }) => stages.flatMap(({ verifier }) => verifier ?? []));
}

/** The names of the nodes that `name` needs, directly or indirectly, followed by `name`. */
export function listRequiredStages(graph: readonly StageNode[], name: string): string[] {
  const needs = graph.find((node) => node.name === name)?.needs ?? [];
  return [...new Set([...needs.flatMap((need) => listRequiredStages(graph, need)), name])];
}

/** Why the stage `name` does not run, or undefined if it does. Without `hadoop`, every engine counts as installed. */
export function findSkipReason(
  graph: readonly StageNode[],
  name: string,
  conditions: StageConditions,
): SkipReason | undefined {
  const { stage, dataset, needs = [] } = graph.find((node) => node.name === name) ?? {};
  if (!stage || !dataset) return undefined;
  const message = conditions.findMissingInput(dataset) ?? stage.findMissingConfig?.(conditions.config);
  if (message) return { message };
  if (stage.cluster && conditions.engine === 'local') return { message: 'The local engine has no verifiers.' };

  const isReported = stage.verifier !== undefined;
  if (stage.verifier && conditions.skip.includes(stage.verifier))
    return { message: 'Left out by request.', isReported };
  const skippedNeed = needs.find((need) => findSkipReason(graph, need, conditions));
  if (skippedNeed) return { message: `It needs ${skippedNeed}, which is left out.`, isReported };
  const isMissing = conditions.hadoop && stage.applies?.(conditions) === false;
  return isMissing ? { message: 'It is not set up on this cluster.', isReported } : undefined;
}

/** How many stages may run at once. A local stage uses every core, whereas YARN divides a cluster between jobs. */
export function getMaxParallelStages({ config, engine }: Pick<StageConditions, 'config' | 'engine'>): number {
  return config.parallelStages ?? (engine === 'local' ? 1 : 3);
}
