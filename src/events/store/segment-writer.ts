import { ByteBuilder } from '../../formats/bytes/byte-builder.ts';
import type { Task } from '../../mapreduce/step.ts';
import { FILE } from '../fields.ts';
import { CompactPageWriter } from '../group/compact-pages.ts';
import type { PageWriter } from '../group/page-writer.ts';
import { encodeRecord, type RecordFormat } from '../group/records.ts';
import { EventTable } from '../group/table.ts';
import { WidePageWriter } from '../group/wide-pages.ts';
import { listRowSchemas, PAGE_KINDS } from '../identity/page-kinds.ts';
import type { TaskConfig } from '../steps/task-config.ts';
import { growArray } from '../typed-arrays.ts';
import { listDistinctPairs } from './distinct-pairs.ts';
import { listEdges } from './edges.ts';
import { getStoreKey } from './keys.ts';
import { encodePairs } from './pair-files.ts';
import {
  FIRST_BUCKET,
  getBucket,
  getKeyBit,
  INDEX_TAG,
  PARTITION,
  PARTITION_COUNT,
  SEGMENT_OUTPUTS,
} from './segment-format.ts';

/** A smaller bucket makes a run read fewer rows that it does not need, but makes more records. */
const MIN_BUCKET_BYTES = 1536;
const MAX_CHUNK_BYTES = 8 << 20;
const PAGE_BYTES = 32 << 10;

/** The reduce side of storing events: writes the pages of the shuffle as a segment. */
export class SegmentWriter {
  readonly #task: Task;
  readonly #config: TaskConfig;
  readonly #format: RecordFormat;
  /** By kind of page. */
  readonly #buffers: { table: EventTable; pageBytes: number; writers: PageWriter[] }[];
  #keys = new Int32Array(0);
  #order = new Int32Array(0);
  readonly #records = new ByteBuilder();

  constructor(task: Task, config: TaskConfig) {
    this.#task = task;
    this.#config = config;
    this.#format = config.writesBinaryRecords ? 'binary' : 'text';
    this.#buffers = listRowSchemas(config.schema).map((schema, kind) => ({
      table: new EventTable(schema),
      pageBytes: 0,
      writers: [CompactPageWriter, WidePageWriter].map(
        (Writer) =>
          new Writer(schema, 1, PAGE_BYTES, (_, page) => encodeRecord(this.#records, kind, page, this.#format)),
      ),
    }));
  }

  /** Stores all of a partition's pages, and passes each on. */
  *storePages(partition: number, pages: Iterable<Uint8Array>): Generator<Uint8Array> {
    const { hasAnonymousIds } = this.#config.schema;
    for (const page of pages) {
      if (this.#config.writesSegment === 'unindexed') {
        encodeRecord(this.#records, PAGE_KINDS.userEvents, page, this.#format);
        this.#writeRecords(this.#records);
        yield page;
        continue;
      }
      const kind = hasAnonymousIds ? page[0] : PAGE_KINDS.userEvents;
      const buffer = this.#buffers[kind];
      buffer.table.load(hasAnonymousIds ? page.subarray(1) : page);
      buffer.pageBytes += page.length;
      if (buffer.pageBytes >= MAX_CHUNK_BYTES) this.#writeChunk(partition, kind);
      yield page;
    }
    for (const [kind, { table }] of this.#buffers.entries()) if (table.size > 0) this.#writeChunk(partition, kind);
  }

  #writeChunk(partition: number, kind: number): void {
    const buffer = this.#buffers[kind];
    const { table } = buffer;
    const bucketBits = Math.max(0, Math.floor(Math.log2(buffer.pageBytes / MIN_BUCKET_BYTES)));
    const keys = this.#computeKeys(table);
    const bucketEnds = this.#sortByBucket(keys, bucketBits);
    const index = new Int32Array(FIRST_BUCKET + 2 * bucketEnds.length);
    index[PARTITION_COUNT] = this.#config.partitionCount;
    index[PARTITION] = partition;
    const writer = buffer.writers[Number(table.isWide)];
    const records = this.#records;
    for (let bucket = 0, start = 0; bucket < bucketEnds.length; start = bucketEnds[bucket++]) {
      const { length } = records;
      writer.writeRows(table, this.#order, start, bucketEnds[bucket]);
      index[FIRST_BUCKET + 2 * bucket] = records.length - length;
    }
    const keyFiles = listDistinctPairs(keys, table.slots[FILE]);
    for (let pair = 0; pair < keyFiles.length; pair += 2)
      index[FIRST_BUCKET + 2 * getBucket(keyFiles[pair], bucketBits) + 1] |= getKeyBit(keyFiles[pair]);
    const indexRecord = new ByteBuilder();
    encodeRecord(indexRecord, INDEX_TAG, new Uint8Array(index.buffer), this.#format);
    this.#writeRecords(indexRecord);
    this.#writeRecords(records);
    this.#task.write(encodePairs(keyFiles), SEGMENT_OUTPUTS.keys);
    if (table.schema.hasAnonymousIds)
      this.#task.write(encodePairs(listEdges(kind, table, keys)), SEGMENT_OUTPUTS.edges);
    table.clear();
    buffer.pageBytes = 0;
  }

  #writeRecords(records: ByteBuilder): void {
    this.#task.write(records.getContent(), SEGMENT_OUTPUTS.rows);
    records.length = 0;
  }

  #computeKeys({ user, text, size }: EventTable): Int32Array {
    if (this.#keys.length < size)
      [this.#keys, this.#order] = [growArray(this.#keys, size), growArray(this.#order, size)];
    const keys = this.#keys;
    for (let row = 0; row < size; row++)
      keys[row] = row > 0 && user[row] === user[row - 1] ? keys[row - 1] : getStoreKey(user[row], text);
    return keys.subarray(0, size);
  }

  /** Fills `#order` by a counting sort, and returns where each bucket ends in it. */
  #sortByBucket(keys: Int32Array, bucketBits: number): Int32Array {
    const order = this.#order;
    const offsets = new Int32Array((1 << bucketBits) + 1);
    for (let row = 0; row < keys.length; row++) offsets[getBucket(keys[row], bucketBits) + 1]++;
    for (let bucket = 1; bucket < offsets.length; bucket++) offsets[bucket] += offsets[bucket - 1];
    for (let row = 0; row < keys.length; row++) order[offsets[getBucket(keys[row], bucketBits)]++] = row;
    return offsets.subarray(0, -1);
  }
}
