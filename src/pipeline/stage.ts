import type { Config } from './config.ts';
import type { RunContext } from './context.ts';
import type { Check } from './gate/check.ts';

/** One step of a run. Every run loads every stage, so `run` and `checks` import their implementation lazily. */
export interface Stage<Plan = unknown, C extends Config = Config> {
  /** The value for `--until`, and the id of the Airflow task. */
  name: string;
  /** The stages that must finish first. */
  needs: readonly string[];
  /** It starts as soon as its needs have started, and awaits `context.ready` before it reads their files. */
  earlyStart?: boolean;
  /** It requires the `hadoop` engine. */
  cluster?: boolean;
  /** The name by which `--skip` omits it and the stages that need it, and by which table definitions refer to it. */
  verifier?: string;
  /** Returns why the config gives the stage nothing to do, or undefined. */
  findMissingConfig?(config: C): string | undefined;
  /** Whether the connected cluster has the stage's engine. If not, the stage and those that need it are skipped. */
  applies?(context: Pick<RunContext<Plan, C>, 'config' | 'hadoop'>): boolean;
  /** Identifies code from outside the package. `--resume` repeats the stage if the result has changed. */
  version?(context: RunContext<Plan, C>): Promise<string>;
  /** Writes the stage's files to the run's directory, replacing those of an interrupted attempt. */
  run(context: RunContext<Plan, C>): Promise<void>;
  /** The checks that the gate runs on those files. */
  checks?(context: RunContext<Plan, C>): Promise<Check[]>;
  /** Sentences for the report on what those checks do not verify. */
  notes?(context: RunContext<Plan, C>): Promise<string[]>;
}
