import type { Dataset } from '../dataset.ts';
import { buildStageGraph, PLAN, PUBLISH } from '../graph.ts';

/** The task that fails if a publish target could not be updated. */
export const SYNC_TASK = 'lake';

/** An Airflow task, as `airflow/dags/nightly.py` reads it. */
export interface DagTask {
  id: string;
  needs: string[];
  /** It runs the pipeline's launcher with the arguments that `nightly prepare` prints. */
  isStage?: boolean;
  /** See `InputTask`. */
  command?: readonly string[];
  isOptional?: boolean;
  maxMinutes?: number;
}

/** The DAG's tasks, each after those that it needs: the stage graph, with the datasets' other tasks inserted. */
export function listDagTasks(datasets: readonly Dataset[]): DagTask[] {
  // Input tasks run one after another, the optional ones first, so that the others see what those provided.
  const inputTasks = datasets
    .flatMap(({ nightly }) => nightly.inputTasks ?? [])
    .toSorted((a, b) => Number(b.isOptional ?? false) - Number(a.isOptional ?? false));
  const getPreviousTask = (index: number) => (index > 0 ? [inputTasks[index - 1].id] : []);
  const validationTasks = datasets.flatMap(({ nightly }) => nightly.validationTasks ?? []);
  const listValidations = (stage: string) => validationTasks.filter(({ after }) => after === stage).map(({ id }) => id);

  return [
    ...inputTasks.map(({ id, command, isOptional, maxMinutes }, index) => ({
      id,
      needs: getPreviousTask(index),
      command,
      isOptional,
      maxMinutes,
    })),
    ...buildStageGraph(datasets).flatMap(({ name, needs }) => [
      {
        id: name,
        needs: name === PLAN ? getPreviousTask(inputTasks.length) : [...needs, ...needs.flatMap(listValidations)],
        isStage: true,
      },
      ...listValidations(name).map((id) => ({ id, needs: [name] })),
    ]),
    { id: SYNC_TASK, needs: [PUBLISH] },
  ];
}
