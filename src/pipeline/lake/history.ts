import type { Dataset } from '../dataset.ts';
import type { RunRecord } from '../runs/record.ts';
import type { HistoryDefinition } from './history-definition.ts';

/** A lake table that has no file in a run's directory. */
export interface HistoryTable extends Pick<HistoryDefinition, 'name' | 'types'> {
  /** Only runs that have rows. */
  rowsByRun: Map<string, object[]>;
}

/** The lake's description of the runs. */
export interface History {
  /** The one row that names the published run, with its values as SQL text. `runId` is undefined before the first. */
  pointer: { name: string; runId?: string; columns: { name: string; type: string; value?: string }[] };
  tables: HistoryTable[];
}

/** The column that is true for the published run. It is computed from the pointer, so a rollback rewrites no row. */
export const PUBLISHED_COLUMN = 'published';

const RUN_HISTORY: HistoryDefinition = {
  name: 'run_history',
  types: {
    verdict: 'varchar',
    engine: 'varchar',
    synthetic: 'boolean',
    [PUBLISHED_COLUMN]: 'boolean',
    seconds: 'double',
    error: 'varchar',
  },
  getRows: ({ verdict, engine, synthetic, seconds, error }) => [{ verdict, engine, synthetic, seconds, error }],
};

const RUN_TYPES = { run_id: 'varchar', started: 'timestamp' };

const RUN_CHECKS: HistoryDefinition = {
  name: 'run_checks',
  types: {
    name: 'varchar',
    domain: 'varchar',
    level: 'varchar',
    status: 'varchar',
    expected: 'varchar',
    actual: 'varchar',
    detail: 'varchar',
  },
  getRows: ({ checks }) => checks,
};

const RUN_STAGES: HistoryDefinition = {
  name: 'run_stages',
  types: { name: 'varchar', status: 'varchar', seconds: 'double', note: 'varchar' },
  getRows: ({ stages }) => stages,
};

/** Which run is published, and the outcome of each that ended, failed ones included. */
export function createHistory(
  datasets: readonly Dataset[],
  records: readonly RunRecord[],
  latest: RunRecord | undefined,
): History {
  const endedRuns = records.filter(({ verdict }) => verdict !== 'running' && verdict !== 'stopped');
  const definitions = [
    RUN_HISTORY,
    RUN_CHECKS,
    RUN_STAGES,
    ...datasets.flatMap(({ historyTables = [] }) => historyTables),
  ];
  return {
    pointer: createPointer(datasets, latest),
    tables: definitions.map((definition) => createTable(definition, endedRuns)),
  };
}

function createTable({ name, types, getRows }: HistoryDefinition, runs: readonly RunRecord[]): HistoryTable {
  const entries = runs.map((run): [string, object[]] => [
    run.id,
    getRows(run).map((row) => ({ ...row, run_id: run.id, started: run.started })),
  ]);
  return { name, types: { ...RUN_TYPES, ...types }, rowsByRun: new Map(entries.filter(([, rows]) => rows.length > 0)) };
}

function createPointer(datasets: readonly Dataset[], latest: RunRecord | undefined): History['pointer'] {
  const columns = [
    { name: 'run_id', type: 'varchar', value: latest?.id },
    { name: 'started', type: 'timestamp(6)', value: latest?.started.replace('T', ' ').replace('Z', '') },
    { name: 'synthetic', type: 'boolean', value: latest && String(latest.synthetic) },
    ...datasets.map(({ name }) => ({ name: `${name}_run_id`, type: 'varchar', value: latest?.dataSets[name]?.run })),
  ];
  return { name: 'published_run', runId: latest?.id, columns };
}
