const MIB = 1 << 20;

/** The default for a whole run. With the main thread, it stays under 1.5 GiB. */
export const DEFAULT_MEMORY = 1200 * MIB;
/** A worker's engine, young heap and buffers. */
const THREAD_BYTES = 56 * MIB;
const MIN_BYTES_PER_THREAD = 96 * MIB;
const MAX_SORT_BYTES = 16 * MIB;
const MERGE_BYTES_PER_RUN = 64 << 10;

/** How one thread's memory is divided. */
export interface MemoryBudget {
  /** For the step's own state. */
  task: number;
  sortBytes: number;
  /** The maximum number of runs to merge at once. */
  fanIn: number;
}

/** Limits the thread count to what `memory` supports. Two threads are always allowed. */
export function limitThreadCount(requested: number, memory: number): number {
  return Math.min(requested, Math.max(2, Math.floor(memory / MIN_BYTES_PER_THREAD)));
}

/** Divides a run's memory. */
export function divideMemory(memory: number, threads: number): MemoryBudget {
  const share = memory / threads;
  const usable = Math.max(share - THREAD_BYTES, share / 4);
  const sorting = divideSortMemory(usable);
  // Sorting takes its buffer and nearly as much again for the index.
  return { ...sorting, task: Math.floor(usable - 2 * sorting.sortBytes) };
}

/** Sizes an external sort for a thread that has `memory` bytes. */
export function divideSortMemory(memory: number): Omit<MemoryBudget, 'task'> {
  const sortBytes = Math.ceil(Math.min(memory / 8, MAX_SORT_BYTES));
  return { sortBytes, fanIn: Math.max(2, Math.floor((2 * sortBytes) / MERGE_BYTES_PER_RUN)) };
}
