import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Engine } from '../../engines/names.ts';
import { writeFileAtomically } from '../../storage/atomic-file.ts';
import { getErrorCode, getErrorMessage, RunError } from '../../support/errors.ts';
import type { CheckRecord } from '../gate/check.ts';
import { describeRemoteTable } from '../tables/remote-table.ts';

export const RECORD_FILE = 'run.json';
export const REPORT_FILE = 'report.html';
export const FORMAT = 1;
const REQUIRED_FIELDS = ['format', 'id', 'verdict', 'stages', 'dataSets'] as const;

/** `stopped` results from `--until`. A killed run stays `running` until the next run finds it. */
export type RunStatus = 'passed' | 'failed' | 'bad_input' | 'could_not_run' | 'stopped' | 'running';

export interface StageRecord {
  name: string;
  status: 'pending' | 'running' | 'finished' | 'failed' | 'cancelled' | 'skipped';
  /** ISO 8601. */
  started?: string;
  seconds?: number;
  /** Why it failed or was skipped. */
  note?: string;
  /** The result of `Stage.version`. */
  version?: string;
}

/** The run that computed one dataset's tables in a run's directory: that run itself, or an earlier one. */
export interface Origin {
  run: string;
  synthetic: boolean;
  /** From `Dataset.describePlan`. */
  description: string;
  /** The stages that it finished. */
  stages: string[];
  /** The dataset's tables, as relative paths. */
  tables: string[];
  /** The address of each further table that is in HDFS, by the relative path that its CSV file would have. */
  remoteTables?: Record<string, string>;
}

/** The contents of `run.json`, apart from the fields that `Dataset.readRecordFields` adds. */
export interface RunRecord {
  format: typeof FORMAT;
  id: string;
  verdict: RunStatus;
  /** The error that ended the run. */
  error?: string;
  /** ISO 8601. */
  started: string;
  /** The elapsed time, summed over the processes of a resumed run. */
  seconds: number;
  engine: Engine;
  synthetic: boolean;
  /** The verifiers that were skipped. */
  skipped: string[];
  /** The description of each dataset's plan. */
  chose: string[];
  /** What a reader should know about the verifiers, from `Stage.notes`. */
  notes: string[];
  inputs: { name: string; bytes: number }[];
  /** From `Dataset.getRecordSettings`. */
  settings: object;
  stages: StageRecord[];
  checks: CheckRecord[];
  /** Where the tables in the run's directory come from. */
  dataSets: Record<string, Origin>;
  /** The run that this one replaced as `latest`. */
  previous?: string;
  /** When a rollback replaced this run with an earlier one, in ISO 8601. */
  rolledBack?: string;
}

/** A sentence on each of a run's tables that is in HDFS. */
export function describeRemoteTables({ dataSets }: RunRecord): string[] {
  return Object.values(dataSets)
    .flatMap(({ remoteTables = {} }) => Object.entries(remoteTables))
    .map(([file, address]) => describeRemoteTable(file.replace(/\.csv$/, ''), address));
}

/** Whether a run has anything that `--resume` could keep. */
export function hasFinishedStage({ stages }: RunRecord): boolean {
  return stages.some(({ status }) => status === 'finished');
}

/** A run's record is missing, or is not a valid record. */
export class CorruptRecordError extends RunError {}

/** Reads a run's record from its directory. */
export function readRecord(directory: string): RunRecord {
  const file = join(directory, RECORD_FILE);
  let record: Partial<RunRecord> | null;
  try {
    record = JSON.parse(readFileSync(file, 'utf8'));
  } catch (error) {
    const isCorrupt = error instanceof SyntaxError || getErrorCode(error) === 'ENOENT';
    throw new (isCorrupt ? CorruptRecordError : RunError)(`Cannot read ${file}: ${getErrorMessage(error)}`);
  }
  if (typeof record?.format === 'number' && record.format !== FORMAT) {
    throw new RunError(`Cannot read ${file}: its format is ${record.format}, and this version reads ${FORMAT}`);
  }
  const missingField = REQUIRED_FIELDS.find((field) => !record?.[field]);
  if (missingField) throw new CorruptRecordError(`Cannot read ${file}: it has no field ${missingField}`);
  return record as RunRecord;
}

/** Replaces a run's record atomically. */
export function writeRecord(directory: string, record: RunRecord): Promise<void> {
  // A running record is rewritten at every stage, and only the final one has to survive a power failure.
  const flush = record.verdict !== 'running';
  return writeFileAtomically(join(directory, RECORD_FILE), `${JSON.stringify(record, null, 2)}\n`, { flush });
}
