import pLimit from 'p-limit';
import type { RunPlan } from '../plan.ts';
import { outputPaths } from './layout.ts';
import { type RunRecord, writeRecord } from './record.ts';

/** The run that this process is working on. */
export class ActiveRun {
  readonly record: RunRecord;
  readonly plan: RunPlan;
  readonly directory: string;
  readonly scratch: string;
  readonly #serialize = pLimit(1);
  /** The start time, shifted by the pauses between a resumed run's processes. */
  readonly #adjustedStart: number;

  constructor(outputDirectory: string, record: RunRecord, plan: RunPlan, since: number) {
    this.record = record;
    this.plan = plan;
    this.directory = outputPaths.run(outputDirectory, record.id);
    this.scratch = outputPaths.scratch(outputDirectory, record.id);
    this.#adjustedStart = since - record.seconds * 1000;
  }

  /** Sets `record.seconds` to the elapsed time. */
  updateDuration(): void {
    this.record.seconds = Math.round(Date.now() - this.#adjustedStart) / 1000;
  }

  /** Writes the current record to `run.json`. */
  save(): Promise<void> {
    this.updateDuration();
    return this.#serialize(writeRecord, this.directory, this.record);
  }
}
