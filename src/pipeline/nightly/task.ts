import type { Config } from '../config.ts';
import type { CommandContext } from '../context.ts';

/** What one run of the DAG works on. */
export interface ScheduledRun<C extends Config = Config> extends CommandContext<C> {
  /** It was triggered with parameters, so `outputDirectory` is a directory of its own. */
  hasParameters: boolean;
  /** The trigger's parameters. */
  parameters: { input: string[]; from?: string | null; to?: string | null };
}

/** An Airflow task of a dataset that is not a stage. */
export interface NightlyTask<C extends Config = Config> {
  id: string;
  /** Returns why the task has nothing to do, or undefined. */
  findSkipReason(run: ScheduledRun<C>): string | undefined;
}

/** A task that provides a dataset's input, before the run is planned. */
export interface InputTask<C extends Config = Config> extends NightlyTask<C> {
  /** The arguments of the `millrace` command that the task runs. */
  command?: readonly string[];
  /** Work that the task does itself. */
  execute?(run: ScheduledRun<C>): Promise<void>;
  /** It is not retried. If it fails, the pipeline still runs, and the DAG's run fails at its end. */
  isOptional?: boolean;
  /** An upper limit for `nightly.timeoutMinutes`. */
  maxMinutes?: number;
}

/** A task that runs after the stage `after`, and before every stage that needs that one. */
export interface ValidationTask<C extends Config = Config> extends NightlyTask<C> {
  after: string;
  /** Inspects the unfinished run's directory. An `InputError` ends the run as `bad_input`. */
  validate(run: ScheduledRun<C>, directory: string): Promise<void>;
}

/** A dataset's part in the scheduled run. */
export interface DatasetSchedule<C extends Config = Config> {
  /** Returns why the run has no input for the dataset, or undefined if it has. */
  findMissingInput(run: ScheduledRun<C>): Promise<string | undefined>;
  /** The dataset's options for each `millrace run` of this scheduled run. */
  getFlags(run: ScheduledRun<C>): string[];
  /** Called before each stage's command, which lists the input again. */
  beforeStage?(run: ScheduledRun<C>): Promise<void>;
  inputTasks?: readonly InputTask<C>[];
  validationTasks?: readonly ValidationTask<C>[];
}
