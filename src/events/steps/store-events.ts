import type { Step } from '../../mapreduce/step.ts';
import { SegmentWriter } from '../store/segment-writer.ts';
import { createPageMapper, INTERNAL_OUTPUTS, STATISTICS, writeStatistics } from './page-mapper.ts';
import { readTaskConfig, type TaskConfig } from './task-config.ts';

/** A step that only writes a segment of the event store, from input files or from other segments. */
export function storeEvents(): Step {
  return {
    binary: true,
    outputs: [...INTERNAL_OUTPUTS],
    mapper: createPageMapper,
    reducer(task) {
      const segment = new SegmentWriter(task, readTaskConfig(task) as TaskConfig);
      return {
        reduce(key, values) {
          if (key === STATISTICS) writeStatistics(task, values);
          else segment.storePages(Number(key), values).forEach(() => {});
        },
      };
    },
  };
}
