import type { StepManifest } from '../manifest.ts';
import type { Plan, Properties } from './plan.ts';

/** Hadoop's defaults suit hour-long jobs, and would have a short one spend most of its time waiting. */
const LOW_LATENCY_PROPERTIES = {
  'mapreduce.client.completion.pollinterval': 100,
  'yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms': 200,
  'mapreduce.task.progress-report.interval': 1000,
  'dfs.client.block.write.locateFollowingBlock.initial.delay.ms': 10,
  'dfs.client.block.write.locateFollowingBlock.retries': 12,
  'io.file.buffer.size': 131072,
};

/** The container of an application master that runs no tasks. */
const MAX_MASTER_MB = 1536;

/** The properties that implement a plan. The user's properties override them. */
export function getTuningProperties(plan: Plan): Properties {
  const { uber, containerMb, heapMb } = plan;
  const jvmFlags = `-XX:+UseSerialGC${plan.shortTasks ? ' -XX:TieredStopAtLevel=1' : ''}`;
  const jvm = `-Xmx${heapMb}m ${jvmFlags}`;
  const masterMb = uber ? containerMb : Math.min(containerMb, MAX_MASTER_MB);
  return {
    ...LOW_LATENCY_PROPERTIES,
    'mapreduce.map.memory.mb': containerMb,
    'mapreduce.reduce.memory.mb': containerMb,
    'mapreduce.map.java.opts': jvm,
    'mapreduce.reduce.java.opts': jvm,
    'mapreduce.task.io.sort.mb': plan.sortMb,
    'mapreduce.task.io.sort.factor': 100,
    // A reducer that starts early only occupies a mapper's container, because the shuffle is fast.
    'mapreduce.job.reduce.slowstart.completedmaps': 0.95,
    'yarn.app.mapreduce.am.resource.mb': masterMb,
    'yarn.app.mapreduce.am.command-opts': uber ? jvm : `-Xmx${Math.floor(masterMb * 0.6)}m ${jvmFlags}`,
    // A task that fails in uber mode can end the master too. The runner then moves to containers, so YARN need not repeat it.
    ...(uber && { 'mapreduce.am.max-attempts': 1 }),
  };
}

/** The settings that the result depends on, which the user's cannot change. */
export function getRequiredProperties(step: StepManifest, plan: Plan): Properties {
  const shuffle = step.sorted && step.reduces ? 'text' : 'rawbytes';
  return {
    'mapreduce.framework.name': 'yarn',
    'mapreduce.job.reduces': plan.reducers,
    'mapreduce.job.ubertask.enable': plan.uber,
    'mapreduce.job.ubertask.maxmaps': 2 ** 31 - 1,
    'mapreduce.job.ubertask.maxbytes': Number.MAX_SAFE_INTEGER,
    'mapreduce.job.jar.unpack.pattern': '.*',
    // Version 2 shows a failed attempt's output, and a job may not succeed with some of its tasks failed.
    'mapreduce.fileoutputcommitter.algorithm.version': 1,
    'mapreduce.fileoutputcommitter.marksuccessfuljobs': true,
    'mapreduce.map.failures.maxpercent': 0,
    'mapreduce.reduce.failures.maxpercent': 0,
    'stream.non.zero.exit.is.failure': true,
    'stream.map.input': 'rawbytes',
    'stream.map.input.ignoreKey': false,
    'stream.map.output': shuffle,
    'stream.reduce.input': shuffle,
    'stream.reduce.output': 'rawbytes',
    'millrace.line.maxbytes': step.maxLineBytes,
    ...(shuffle === 'text' && {
      'stream.num.map.output.key.fields': 2,
      'mapred.partitioner.class': 'org.apache.hadoop.mapred.lib.KeyFieldBasedPartitioner',
      'mapreduce.partition.keypartitioner.options': '-k1,1',
    }),
  };
}
