import type { Step } from '../../mapreduce/step.ts';
import { IdentityResolver } from '../identity/identity-resolver.ts';
import { SegmentWriter } from '../store/segment-writer.ts';
import { createPageMapper, createPageOutput, INTERNAL_OUTPUTS, STATISTICS, writeStatistics } from './page-mapper.ts';
import { readTaskConfig, type TaskConfig } from './task-config.ts';

/** A step that groups by anonymous id, and writes pages in which every event has its user, for a `groupByUser` step. */
export function linkIdentities(): Step {
  return {
    binary: true,
    outputs: [...INTERNAL_OUTPUTS],
    mapper: createPageMapper,
    reducer(task) {
      const config = readTaskConfig(task) as TaskConfig;
      const segment = config.writesSegment ? new SegmentWriter(task, config) : undefined;
      const resolver = new IdentityResolver({
        ...config,
        memory: task.memory,
        scratch: () => task.scratch(),
        onPage: createPageOutput(task, config),
      });
      return {
        reduce(key, values) {
          if (key === STATISTICS) writeStatistics(task, values);
          else resolver.resolvePartition(Number(key), segment?.storePages(Number(key), values) ?? values);
        },
        finish: () => resolver.finish(),
      };
    },
  };
}
