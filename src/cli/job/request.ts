import type { Hadoop } from '../../engines/hadoop/hadoop.ts';
import type { LocalOptions } from '../../mapreduce/local/runner.ts';
import type { Manifest } from '../../mapreduce/manifest.ts';
import type { JobRun, Runner } from '../../mapreduce/runner.ts';
import type { Session } from '../../pipeline/request.ts';
import type { FullConfig } from '../config.ts';
import type { Destination } from './destination.ts';

/** The arguments of `millrace job run`. */
export interface JobRequest extends Session<FullConfig> {
  /** A built-in job's name, or a file. */
  job: string;
  inputs: string[];
  output?: string;
  params: Record<string, string>;
  sideFiles: Record<string, string>;
  local: LocalOptions;
}

/** A job that lacks only its input. */
export interface PreparedJob {
  request: JobRequest;
  manifest: Manifest;
  destination: Destination;
  runner: Runner;
  /** Set on the `hadoop` engine. */
  hadoop?: Hadoop;
  run: Omit<JobRun, 'inputs'> & { params: Record<string, string> };
}
