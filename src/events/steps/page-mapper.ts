import { ByteBuilder } from '../../formats/bytes/byte-builder.ts';
import type { Emit, Mapper, Task } from '../../mapreduce/step.ts';
import { InputError } from '../../support/errors.ts';
import type { PageHandler } from '../group/page-writer.ts';
import { Partitioner } from '../group/partitioner.ts';
import { encodeRecord, RecordDecoder } from '../group/records.ts';
import { DeviceRouter } from '../identity/device-router.ts';
import { PREVIOUS_PREFIX } from '../store/previous.ts';
import { SEGMENT_OUTPUTS } from '../store/segment-format.ts';
import { createSegmentMapper } from '../store/segment-mapper.ts';
import { createEventMapper } from './event-mapper.ts';
import { readTaskConfig, type TaskConfig } from './task-config.ts';

/** The shuffle key of the mappers' `RowStatistics`, and the output that holds the tasks', one a line. */
export const STATISTICS = 'statistics';

/** The outputs of a job that may write a segment. */
export const INTERNAL_OUTPUTS: readonly string[] = [STATISTICS, ...Object.values(SEGMENT_OUTPUTS)];

/** Whether only the driver reads an output of a built-in job. */
export function isInternalOutput(name: string): boolean {
  return INTERNAL_OUTPUTS.includes(name) || name.startsWith(PREVIOUS_PREFIX);
}

/** Base64 of this many bytes fits the runners' limit on a line. */
const MAX_PAGE_BYTES = 512 << 10;

/**
 * A mapper that shuffles valid events as pages, under the number of their partition. In a pipe the schema follows that
 * number, since the reducer never sees the header.
 */
export function createPageMapper(task: Task, emit: Emit): Mapper {
  const config = readTaskConfig(task);
  if (config?.readsPages) return createRecordMapper(emit);
  if (config?.storeInput) return createSegmentMapper(task, config, config.storeInput, emit);
  return createEventMapper(
    task,
    ({ schema, partitionCount }) => {
      const suffix = config ? '' : ` ${JSON.stringify(schema)}`;
      const Router = schema.hasAnonymousIds ? DeviceRouter : Partitioner;
      const router = new Router(schema, partitionCount, task.memory, (partition, page) =>
        emit(partition + suffix, page),
      );
      return {
        addEvents: (events) => router.addBatch(events),
        addStatistics: config && ((statistics) => emit(STATISTICS, JSON.stringify(statistics))),
        finish: () => router.finish(),
      };
    },
    { countsLines: config !== undefined },
  );
}

/** Writes the mappers' statistics, each of which is of one file. */
export function writeStatistics(task: Task, values: Iterable<Buffer>): void {
  for (const value of values) task.write(`${value}\n`, STATISTICS);
}

/** A function that writes a page as a record, for the next job's `createPageMapper`. */
export function createPageOutput(task: Task, { writesBinaryRecords }: TaskConfig): PageHandler {
  const record = new ByteBuilder();
  return (partition, page) => {
    if (page.length > MAX_PAGE_BYTES)
      throw new InputError(`The mapped fields of one event take over the limit of ${MAX_PAGE_BYTES} bytes.`);
    record.length = 0;
    encodeRecord(record, partition, page, writesBinaryRecords ? 'temporary' : 'text');
    task.write(record.getContent());
  };
}

function createRecordMapper(emit: Emit): Mapper {
  const decoder = new RecordDecoder((partition, page) => emit(String(partition), page));
  return { map: ({ bytes }) => decoder.decode(bytes), finish: () => decoder.finish() };
}
