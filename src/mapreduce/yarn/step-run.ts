import type { Manifest } from '../manifest.ts';
import type { JobRun } from '../runner.ts';
import type { YarnCluster } from './cluster.ts';
import type { HdfsInput } from './inputs.ts';

/** One step of one run, ready to submit. */
export interface StepRun {
  cluster: YarnCluster;
  run: JobRun;
  manifest: Manifest;
  index: number;
  inputs: HdfsInput[];
  /** The step's own temporary directories, on this machine and in HDFS. */
  localDirectory: string;
  hdfsDirectory: string;
}
