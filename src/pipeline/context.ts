import type { Hadoop } from '../engines/hadoop/hadoop.ts';
import type { Engine } from '../engines/names.ts';
import type { Progress, Runner } from '../mapreduce/runner.ts';
import type { TableDefinition } from '../tables/definition.ts';
import type { Config } from './config.ts';
import type { LazyTable, TableFile } from './sql/table-names.ts';

/** Receives a command's progress and messages. */
export interface ProgressReporter {
  log(text: string): void;
  update(label: string, progress?: Progress): void;
  end(label: string): void;
}

/** The settings of a command that works on an output directory. */
export interface CommandContext<C extends Config = Config> {
  config: C;
  /** An absolute path. */
  outputDirectory: string;
  engine: Engine;
  signal: AbortSignal;
  progress: ProgressReporter;
}

/** What a stage receives. Stages may run in different processes, so they share only files. */
export interface RunContext<Plan = unknown, C extends Config = Config> {
  /** Such as `20250301_030000_417`: digits and underscores, valid inside a SQL identifier. */
  id: string;
  /** The run's start in Unix seconds. A resumed run keeps it. */
  startedAt: number;
  config: C;
  /** An absolute path. */
  outputDirectory: string;
  /** The run's directory, which becomes `latest`. Verifiers write to `engines/NAME/`, and logs go to `logs/`. */
  directory: string;
  /** For temporary files that later stages may read. It is removed once the gate has passed or failed. */
  scratch: string;
  synthetic: boolean;
  /** The plan of the stage's dataset. */
  plan: Plan;
  /** Stores changes to `plan` for the stages that run in later processes. */
  savePlan(): Promise<void>;
  /** The tables of that plan. */
  tables: readonly TableDefinition[];
  /** The tables of the stage's dataset that SQL can query, as staged so far. */
  listStagedFiles(): Promise<(TableFile | LazyTable)[]>;
  /** The published run's directory, if that run and this one are both real or both synthetic. */
  previous?: string;
  /** The verifiers that this run skips. */
  skip: readonly string[];
  /** Nothing that earlier runs stored may be reused. */
  full?: boolean;
  runner: Runner;
  /** Set on the `hadoop` engine. */
  hadoop?: Hadoop;
  /** Aborted on SIGINT, SIGTERM or another stage's failure. A stage stops what it started before it rejects. */
  signal: AbortSignal;
  /** Resolves once the stages in `needs` have finished, and rejects if one fails. */
  ready: Promise<void>;
  onProgress(progress: Progress): void;
}
