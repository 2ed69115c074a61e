import { rm } from 'node:fs/promises';
import { choosePartitionCount } from '../../../events/group/partitioner.ts';
import { isEntriesOutput, isRowsOutput } from '../../../events/metrics/tables-job.ts';
import { RowStatistics, type StatisticsJson } from '../../../events/row-statistics.ts';
import { STATISTICS } from '../../../events/steps/page-mapper.ts';
import { TASK_CONFIG_PARAM, type TaskConfig } from '../../../events/steps/task-config.ts';
import { SEGMENT_OUTPUTS } from '../../../events/store/segment-format.ts';
import { readLines } from '../../../formats/bytes/read-lines.ts';
import { getBuiltInJobBundle } from '../../../mapreduce/built-in.ts';
import { readManifest } from '../../../mapreduce/manifest.ts';
import type { JobResult, JobRun } from '../../../mapreduce/runner.ts';
import { MAIN_OUTPUT } from '../../../mapreduce/step.ts';
import type { EventsResult, EventsRun } from './events-run.ts';
import { fetchEntries, fetchUnlessLarge } from './fetch-outputs.ts';

/** Up to this much input, one reducer resolves the identities, which is faster than starting a second job. */
const MAX_ONE_PARTITION_BYTES = 16 << 20;

/** What a job on events reads: input files, or segments of the event store. */
export interface TasksInput extends Pick<JobRun, 'inputs' | 'sideFiles'> {
  /** After decompression. */
  inputBytes: number;
  config: Omit<TaskConfig, 'settings' | 'partitionCount'>;
}

/** Runs a job's bundle, after the job `link_identities` if its reducers cannot resolve identities themselves. */
export async function runTasks(bundle: string, run: EventsRun, input: TasksInput): Promise<EventsResult> {
  const { plan, runner, scratch, signal, onProgress } = run;
  const { inputBytes, sideFiles } = input;
  const { schema, storeInput } = input.config;
  const onlyStores = bundle === getBuiltInJobBundle('store_events');
  const groupsByUser = (await readManifest(bundle)).steps[0].binary && !onlyStores;
  const resolvesIdentities = groupsByUser && schema.hasAnonymousIds && !storeInput?.hasSelection;
  const isSmall = resolvesIdentities && inputBytes <= MAX_ONE_PARTITION_BYTES;
  const { partitionCount = isSmall ? 1 : choosePartitionCount(inputBytes) } = run;
  const config: TaskConfig = {
    ...input.config,
    settings: plan.settings,
    partitionCount,
    writesBinaryRecords: !runner.remote,
  };
  const statistics = new RowStatistics();
  const statisticsParts: StatisticsJson[] = [];

  async function runJob(jobBundle: string, inputs: readonly string[], taskConfig: TaskConfig): Promise<JobResult> {
    const params = { [TASK_CONFIG_PARAM]: JSON.stringify(taskConfig) };
    const isolate = jobBundle === plan.metrics?.bundle;
    const { outputs } = (await readManifest(jobBundle)).steps[0];
    const entryOutputs = outputs.filter(isEntriesOutput);
    const userOutputs = run.maxLocalBytes === undefined ? [] : outputs.filter(growsWithUsers);
    const remoteOutputs = [
      SEGMENT_OUTPUTS.rows,
      ...entryOutputs,
      ...userOutputs,
      ...(jobBundle === bundle ? (run.remoteOutputs ?? []) : [MAIN_OUTPUT]),
    ];
    const job = { bundle: jobBundle, inputs, directory: scratch, params, sideFiles, isolate, signal, onProgress };
    const result = await runner({ ...job, remoteOutputs, wholeFiles: needsWholeFiles(taskConfig) });
    for (const name of entryOutputs) result.outputs[name] = await fetchEntries(result.outputs[name], run);
    for (const name of userOutputs) result.outputs[name] = await fetchUnlessLarge(name, result.outputs[name], run);
    for (const part of readStatisticsParts(result.outputs)) {
      statisticsParts.push(part);
      statistics.merge(part);
    }
    return result;
  }

  const description = { schema, statistics, statisticsParts };
  if (!resolvesIdentities || partitionCount === 1)
    return { ...(await runJob(bundle, input.inputs, config)), ...description };
  const linked = await runJob(getBuiltInJobBundle('link_identities'), input.inputs, config);
  const pagesConfig = { ...config, files: {}, storeInput: undefined, writesSegment: undefined, readsPages: true };
  const { outputs, counters } = await runJob(bundle, linked.outputs[MAIN_OUTPUT], pagesConfig);
  // Freeing gigabytes of disk is slow, so it is not awaited. What remains goes with the scratch directory.
  if (!runner.remote) void Promise.allSettled(linked.outputs[MAIN_OUTPUT].map((part) => rm(part)));
  for (const [group, counts] of Object.entries(linked.counters)) counters[group] = { ...counts, ...counters[group] };
  for (const name of Object.values(SEGMENT_OUTPUTS)) outputs[name] = linked.outputs[name];
  return { outputs, counters, ...description };
}

/** A binary record cannot be found from the middle of a file, and neither can an order's first line. */
function needsWholeFiles({ readsPages, storeInput, writesBinaryRecords, settings }: TaskConfig): boolean {
  return Boolean(readsPages || storeInput ? writesBinaryRecords : settings.fillDown);
}

function growsWithUsers(output: string): boolean {
  return isRowsOutput(output) || output === SEGMENT_OUTPUTS.keys || output === SEGMENT_OUTPUTS.edges;
}

/** The statistics that a job's tasks wrote. */
export function readStatisticsParts(outputs: JobResult['outputs']): StatisticsJson[] {
  return (outputs[STATISTICS] ?? []).flatMap((file) => Array.from(readLines(file), (line) => JSON.parse(line)));
}
