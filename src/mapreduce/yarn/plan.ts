import { InputError, RunError } from '../../support/errors.ts';
import { sumBy } from '../../support/sum.ts';
import type { StepManifest } from '../manifest.ts';

/** Hadoop's settings, by name. */
export type Properties = Record<string, string | number | boolean>;

/** The cluster's resources. */
export interface Capacity {
  nodes: { cores: number; memoryMb: number }[];
  largestContainerMb: number;
}

/** How a step is laid out on the cluster. */
export interface Plan {
  /** All tasks run in the application master's JVM, one after another, with one attempt each. */
  uber: boolean;
  splitBytes: number;
  reducers: number;
  containerMb: number;
  /** The JVM's share of a container. The rest is Node's. */
  heapMb: number;
  sortMb: number;
  /** `Task.memory`. */
  taskBytes: number;
  /** The tasks are too short to benefit from the JVM's optimizing compiler. */
  shortTasks: boolean;
}

const MB = 1 << 20;
const CONTAINER_MB = 2560;
const MIN_CONTAINER_MB = 512;
/** The JVM beyond its heap, and Node beyond the step's state. */
const OVERHEAD_MB = 320;
/** A container takes seconds to start, in which a mapper processes about this much. */
const MIN_SPLIT_BYTES = 128 * MB;
/** Larger splits would be read mostly from other nodes, and be slow to repeat. */
const MAX_SPLIT_BYTES = 1024 * MB;
const BYTES_PER_REDUCER = 256 * MB;
/** A mapper that combines is assumed to reduce its input by at least this factor. */
const COMBINER_REDUCTION = 16;
const MAX_REDUCERS = 2000;
/**
 * A streaming task uses two cores, one for Java and one for Node, so a cluster of this size runs one task at a time.
 */
const CORES_PER_TASK = 2;

/** Plans a step from the input size and the cluster's capacity. The user's `overrides` take precedence. */
export function planStep(step: StepManifest, bytes: number, capacity: Capacity, overrides: Properties): Plan {
  const { nodes } = capacity;
  if (nodes.length === 0) throw new RunError('YARN has no healthy NodeManager. Is one running, with free disk space?');
  const number = (name: string, min = 1) => getNumberProperty(overrides, name, min);
  const largestNode = Math.max(...nodes.map((node) => node.memoryMb));
  const containerMb =
    number('mapreduce.map.memory.mb', MIN_CONTAINER_MB) ??
    Math.min(CONTAINER_MB, capacity.largestContainerMb, Math.floor(largestNode / 2));
  const slots = Math.max(
    1,
    sumBy(nodes, (node) => Math.min(node.cores, Math.floor(node.memoryMb / containerMb))),
  );

  const reducerOverride = step.reduces ? number('mapreduce.job.reduces') : 0;
  const fitsOneTask = bytes <= 2 * MIN_SPLIT_BYTES || sumBy(nodes, (node) => node.cores) <= CORES_PER_TASK;
  const uber =
    String(overrides['mapreduce.job.ubertask.enable'] ?? fitsOneTask) === 'true' && (reducerOverride ?? 0) <= 1;

  const waves = Math.max(1, Math.ceil(bytes / slots / MAX_SPLIT_BYTES));
  const spread = Math.max(MIN_SPLIT_BYTES, Math.ceil(bytes / slots / waves));
  const splitBytes = number('mapreduce.input.fileinputformat.split.maxsize') ?? (uber ? Math.max(1, bytes) : spread);

  const shuffled = step.combines ? bytes / COMBINER_REDUCTION : bytes;
  const usefulReducerCount = Math.ceil(shuffled / BYTES_PER_REDUCER);
  const reducers = Math.max(1, Math.min(usefulReducerCount, slots), Math.ceil(usefulReducerCount / 16));

  const heapMb = Math.floor((containerMb - OVERHEAD_MB) * 0.4);
  const preferredSortMb = Math.max(32, Math.ceil((2 * Math.min(shuffled, splitBytes)) / MB));
  return {
    uber,
    splitBytes,
    reducers: reducerOverride ?? (uber ? 1 : Math.min(reducers, MAX_REDUCERS)),
    containerMb,
    heapMb,
    // The buffer is one array, which has to fit in the heap's old generation.
    sortMb: Math.min(preferredSortMb, Math.floor(heapMb / 2), 1024),
    // Half, for a garbage-collected heap needs room beyond what is live.
    taskBytes: Math.floor((containerMb - OVERHEAD_MB - heapMb) / 2) * MB,
    shortTasks: Math.min(shuffled, splitBytes) <= 4 * MAX_SPLIT_BYTES,
  };
}

function getNumberProperty(overrides: Properties, name: string, min: number): number | undefined {
  if (!(name in overrides)) return undefined;
  const value = Number(overrides[name]);
  if (Number.isSafeInteger(value) && value >= min) return value;
  throw new InputError(`hadoop.properties: ${name} must be an integer of at least ${min}, not ${overrides[name]}.`);
}
