import type { Reducer, Step, Task } from '../../mapreduce/step.ts';
import type { EventBatch } from '../batch.ts';
import { countDuplicate } from '../group/count-duplicate.ts';
import { Grouper } from '../group/grouper.ts';
import { PageFile } from '../group/page-file.ts';
import { IdentityResolver } from '../identity/identity-resolver.ts';
import { RowStatistics } from '../row-statistics.ts';
import type { EventSchema } from '../schema.ts';
import { createPreviousTask, PREVIOUS_PREFIX } from '../store/previous.ts';
import { SegmentWriter } from '../store/segment-writer.ts';
import { ROW_COUNTERS } from './event-mapper.ts';
import { createPageMapper, STATISTICS, writeStatistics } from './page-mapper.ts';
import { readTaskConfig } from './task-config.ts';

/** What a job does with the kept events. */
export interface UserReducer {
  /** Events by user, then time, then behaviour. */
  addEvents(events: EventBatch): void;
  /** The users so far are complete, and their ids are about to become unavailable. */
  endPartition?(): void;
  finish?(): void;
}

export interface GroupingContext {
  schema: EventSchema;
  statistics: RowStatistics;
  /** By the codes in a batch's `name` column. */
  eventNames: readonly string[];
  /** The id of a number in a batch's `user` column. A short integer stays a number. */
  getUserId(user: number): string | number;
}

export interface GroupByUserOptions {
  outputs?: string[];
  reducer(task: Task, context: GroupingContext): UserReducer;
}

/** A step that brings each user's events together, in order, with identities resolved and duplicates removed. */
export function groupByUser({ outputs = [], reducer }: GroupByUserOptions): Step {
  return {
    binary: true,
    outputs: [...outputs, STATISTICS],
    mapper: createPageMapper,
    reducer(task) {
      const current = createReducer(task, reducer);
      let previous: Required<Reducer> | undefined;
      return {
        reduce(key, values) {
          if (!key.startsWith(PREVIOUS_PREFIX)) return current.reduce(key, values);
          previous ??= createReducer(createPreviousTask(task), reducer);
          previous.reduce(key, values);
        },
        finish() {
          current.finish();
          previous?.finish();
        },
      };
    },
  };
}

function createReducer(task: Task, createUserReducer: GroupByUserOptions['reducer']): Required<Reducer> {
  const config = readTaskConfig(task);
  const statistics = new RowStatistics();
  const segment = config?.writesSegment ? new SegmentWriter(task, config) : undefined;
  let partitions: Required<Reducer> | undefined;
  return {
    reduce(key, values) {
      if (key === STATISTICS) return writeStatistics(task, values);
      const schema: EventSchema = config?.schema ?? JSON.parse(key.slice(key.indexOf(' ')));
      const linksIdentities = schema.hasAnonymousIds && !config?.readsPages;
      partitions ??= createPartitionReducer(task, { schema, statistics, linksIdentities }, createUserReducer);
      partitions.reduce(key, (segment?.storePages(Number(key), values) as Iterable<Buffer>) ?? values);
    },
    finish() {
      partitions?.finish();
      if (config) task.write(`${JSON.stringify(statistics)}\n`, STATISTICS);
    },
  };
}

function createPartitionReducer(
  task: Task,
  { schema, statistics, linksIdentities }: { schema: EventSchema; statistics: RowStatistics; linksIdentities: boolean },
  createUserReducer: GroupByUserOptions['reducer'],
): Required<Reducer> {
  const rowCounts = { kept: 0, duplicate: 0 };
  const resources = { schema, memory: task.memory, scratch: () => task.scratch() };
  const grouper: Grouper = new Grouper({
    ...resources,
    onEvents(events) {
      rowCounts.kept += events.size;
      reducer.addEvents(events);
    },
    onDuplicate: (...duplicate) => countDuplicate(statistics, grouper, ++rowCounts.duplicate, ...duplicate),
  });
  const getUserId = (user: number) => grouper.getUserId(user);
  const reducer = createUserReducer(task, { schema, statistics, eventNames: grouper.names.names, getUserId });

  /** With one partition, every link is here, so no second shuffle is needed. */
  function* resolveIdentities(pages: Iterable<Uint8Array>): Generator<Uint8Array> {
    using file = new PageFile(task.scratch());
    const resolver = new IdentityResolver({ ...resources, partitionCount: 1, onPage: (_, page) => file.append(page) });
    resolver.resolvePartition(0, pages);
    resolver.finish();
    for (let index = 0; index < file.pageCount; index++) yield file.read(index);
  }

  return {
    reduce(_key, pages) {
      grouper.groupPartition(linksIdentities ? resolveIdentities(pages) : pages);
      statistics.userCount += grouper.users.size;
      reducer.endPartition?.();
    },
    finish() {
      reducer.finish?.();
      for (const [status, count] of Object.entries(rowCounts)) task.count(ROW_COUNTERS, status, count);
    },
  };
}
