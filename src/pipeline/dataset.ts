import type * as v from 'valibot';
import type { Hadoop } from '../engines/hadoop/hadoop.ts';
import type { TableDefinition } from '../tables/definition.ts';
import type { Config } from './config.ts';
import type { CommandContext } from './context.ts';
import type { HistoryDefinition } from './lake/history-definition.ts';
import type { DatasetSchedule } from './nightly/task.ts';
import type { PublishTarget } from './publish/target.ts';
import type { RunRecord } from './runs/record.ts';
import type { Stage } from './stage.ts';

/** What a dataset plans from: the arguments of `millrace run`, and the new run's start and scratch directory. */
export interface PlanRequest<C extends Config = Config> extends CommandContext<C> {
  datasets: readonly Dataset[];
  /** The positional arguments. */
  inputs: string[];
  /** The values of the datasets' `flags`. `--no-NAME` gives `false`. */
  flags: Record<string, string | false | undefined>;
  /** The verifiers that the run skips. */
  skip: readonly string[];
  /** Unix seconds. */
  startedAt: number;
  scratch: string;
  /** With `--resume`: returns the dataset's plan in the unfinished run, if `isCurrent` accepts it. */
  reusePlan?<Plan>(dataset: string, isCurrent: (plan: Plan) => boolean): Plan | undefined;
}

/** What a lazy view is computed from: a published run's directory, and a directory for temporary files. */
export interface LazyViewRequest<C extends Config = Config> extends CommandContext<C> {
  directory: string;
  scratch: string;
}

/** A table that a run does not store. It is computed when a local query refers to it. */
export interface LazyView<C extends Config = Config> {
  name: string;
  writeParquet(request: LazyViewRequest<C>, file: string): Promise<void>;
}

/** What the command line hands to the pipeline. */
export interface Session<C extends Config = Config> extends CommandContext<C> {
  datasets: readonly Dataset[];
  /** Writes `report.html` in a run's directory. */
  writeReport(directory: string, record: RunRecord): Promise<void>;
}

/** A section of the HTML report. */
export interface ReportSection {
  /** The id of its element, and its label in the navigation bar. */
  id: string;
  label: string;
  /** Its part of the page's title. Sections without one follow all those that have one. */
  title?: string;
  /** A path under `templates/report/`. The template receives the result of `load` as `it.view`. */
  template: string;
  /**
   * Reads a run's directory. The result's `charts` maps each `data-chart` attribute to its chart, and its `links`, each
   * an `id` and a `label`, replace the section's own entry in the navigation bar. Undefined omits the section.
   */
  load(directory: string, record: RunRecord): Promise<object | undefined>;
}

/**
 * All that the pipeline knows about one kind of data. A run has one or more datasets, and copies the published tables
 * of the others. Every command loads every dataset, so its methods import their implementation lazily.
 */
export interface Dataset<Plan = unknown, C extends Config = Config> {
  /** Its key under `dataSets` in `run.json`. */
  name: string;
  /** Its top-level entries in `millrace.yaml`. */
  configEntries: v.ObjectEntries;
  /** Its options of `millrace run`, with their help text. */
  flags: Record<string, string>;

  /** Every table that it can publish. */
  tables: readonly TableDefinition[];
  /** The tables that a run with this plan publishes. */
  listTables(plan: Plan): readonly TableDefinition[];
  /** Its files in a run's directory, apart from its tables and its verifiers' directories. */
  files: readonly string[];
  /** Those of `files` that DuckDB can query. They are not tables, so the lake does not have them. */
  localViews?: readonly string[];
  lazyViews?: readonly LazyView<C>[];
  /** The directories of what its users' code writes in a run's directory. Each CSV file there is published as a table. */
  userTableDirectories?: readonly string[];

  /** Finds the input and decides how to read it, or returns undefined if there is none. The plan is plain JSON. */
  createPlan(request: PlanRequest<C>): Promise<Plan | undefined>;
  /** Generates synthetic input in `request.scratch`, and plans it. It is called if no dataset has input. */
  createDemoPlan(request: PlanRequest<C>): Promise<Plan | undefined>;
  /** What `run.json` records of a plan: its line in `chose`, and its entries in `inputs`. */
  describePlan(plan: Plan): Promise<{ description: string; inputs: RunRecord['inputs'] }>;
  /** What must be unchanged for `--resume` to continue a run. */
  getFingerprint(plan: Plan, config: C): { input: unknown; settings: unknown };

  /** Each after the stages that it needs. */
  stages: readonly Stage<Plan, C>[];
  /** The checks whose failure `--accept` can turn into a warning. */
  acceptableChecks?: readonly string[];
  publishTargets?: readonly PublishTarget[];
  /** Keeps for later runs what a run left in its scratch directory. It is called once that run is published. */
  commit?(context: CommandContext<C> & { scratch: string; hadoop?: Hadoop }): Promise<void>;
  /** Removes what it must not keep between runs. It is called last, after any run that was not stopped by `--until`. */
  cleanUp?(session: Session<C>, hadoop?: Hadoop): Promise<void>;
  /** Brings the kept runs into a state in which they may be published. The caller holds the lock. */
  prepareRollback?(session: Session<C>): Promise<void>;
  nightly: DatasetSchedule<C>;

  /** Its entries under `settings` in `run.json`. `plan` is undefined if the run does not have the dataset. */
  getRecordSettings?(plan: Plan | undefined, config: C): object;
  /** Its top-level fields in `run.json`, read from its files in a run's directory. */
  readRecordFields?(directory: string, record: RunRecord): Promise<object>;
  /** Its lines in the summary of a run that computed it. */
  formatSummary?(record: RunRecord): string[];
  /** What the webhook is told about a published run that computed it, besides the checks that warned. */
  listWarnings?(record: RunRecord): string[];
  /** Its lines in `millrace runs diff`, from two runs' directories. */
  formatChanges?(before: string, after: string): Promise<string[]>;
  /** Its part of the `kept` column of `millrace runs`. */
  getKeptRowCount?(record: RunRecord): number | undefined;
  /** Its tables in the lake's history of runs. */
  historyTables?: readonly HistoryDefinition[];
  reportSections: readonly ReportSection[];
}
