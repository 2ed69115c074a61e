import type { RowStatistics, StatisticsJson } from '../../../events/row-statistics.ts';
import type { EventSchema } from '../../../events/schema.ts';
import type { TaskConfig } from '../../../events/steps/task-config.ts';
import type { JobResult, JobRun, Runner } from '../../../mapreduce/runner.ts';
import type { EventsPlan } from '../input/plan.ts';

/** The arguments of a job on events. */
export interface EventsRun
  extends Pick<JobRun, 'signal' | 'onProgress' | 'remoteOutputs'>,
    Pick<TaskConfig, 'writesBatches'> {
  /** Fields that JSON records turn out to have are added to its settings. */
  plan: EventsPlan;
  runner: Runner;
  /** A directory for the job's outputs and temporary files. */
  scratch: string;
  /** Instead of the number that suits the input's size. */
  partitionCount?: number;
  /** On a cluster: the outputs that grow with the users stay there, as addresses, if they are larger than this. */
  maxLocalBytes?: number;
  /** That of stored rows, instead of the one that suits the files. The files must not need another. */
  schema?: EventSchema;
  /** The kind of segment to write, if the job is to write one. */
  chooseSegment?(schema: EventSchema): TaskConfig['writesSegment'];
}

export interface EventsResult extends JobResult {
  /** Of a job that groups by user. */
  statistics: RowStatistics;
  /** The same before they were merged: the mappers', each of one file, and the reducers', which have no file. */
  statisticsParts: StatisticsJson[];
  schema: EventSchema;
}
