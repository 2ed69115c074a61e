import { acquireLock } from '../../support/lock.ts';
import type { RunPlan } from '../plan.ts';
import { ActiveRun } from '../runs/active.ts';
import { outputPaths } from '../runs/layout.ts';
import { type RunRecord, readRecord, writeRecord } from '../runs/record.ts';

/** A run of which this process executes one stage while other processes may execute others. */
export class SharedRun extends ActiveRun {
  readonly #stageName: string;
  readonly #lockFile: string;

  constructor(outputDirectory: string, record: RunRecord, plan: RunPlan, start: number, stageName: string) {
    super(outputDirectory, record, plan, start);
    this.#stageName = stageName;
    this.#lockFile = outputPaths.namedLock(outputDirectory, 'record');
  }

  /** Merges this process's stage into `run.json`, and keeps what the other processes wrote. */
  override async save(): Promise<void> {
    using _lock = await this.lockRecord();
    await this.mergeRecord();
  }

  /** Whoever reads `run.json` in order to replace it holds this lock. */
  lockRecord(): Promise<Disposable> {
    return acquireLock(this.#lockFile);
  }

  /** Does the work of `save`, also setting `fields`, and returns the stored record. The caller holds `lockRecord`. */
  async mergeRecord(fields: Partial<RunRecord> = {}): Promise<RunRecord> {
    this.updateDuration();
    const stored = readRecord(this.directory);
    const ownStage = this.record.stages.find(({ name }) => name === this.#stageName);
    const merged = {
      ...stored,
      seconds: Math.max(stored.seconds, this.record.seconds),
      stages: stored.stages.map((stage) => (stage.name === ownStage?.name ? ownStage : stage)),
      ...fields,
    };
    await writeRecord(this.directory, merged);
    return merged;
  }
}
