import { BATCH_ROWS, type EventBatch, type EventColumns } from '../batch.ts';
import { hashId } from '../ids.ts';
import type { EventSchema } from '../schema.ts';
import { CompactPageWriter } from './compact-pages.ts';
import type { PageHandler } from './page-writer.ts';
import type { EventTable } from './table.ts';
import { WidePageWriter } from './wide-pages.ts';

/** A partition from this much input is sorted within the processor's cache. */
const INPUT_BYTES_PER_PARTITION = 4 << 20;
const MIN_PARTITIONS = 4;
const MAX_PARTITIONS = 4096;
const PAGE_BYTES = 32 << 10;
/** With more partitions than this holds pages for, the pages shrink, so that memory stays flat. */
const ALL_PAGES_BYTES = 32 << 20;

/** The number of partitions for an input: a power of two. */
export function choosePartitionCount(inputBytes: number): number {
  const count = 2 ** Math.ceil(Math.log2(inputBytes / INPUT_BYTES_PER_PARTITION));
  return Math.min(Math.max(count, MIN_PARTITIONS), MAX_PARTITIONS);
}

/** The map side of grouping by user: packs events into pages, each user's always under the same partition. */
export class Partitioner {
  readonly #writerArguments: [EventSchema, number, number, PageHandler];
  readonly #mask: number;
  readonly #partitions = new Int32Array(BATCH_ROWS);
  #compactWriter?: CompactPageWriter;
  #wideWriter?: WidePageWriter;

  constructor(schema: EventSchema, partitionCount: number, memory: number, onPage: PageHandler) {
    const pageBytes = Math.min(PAGE_BYTES, Math.min(ALL_PAGES_BYTES, memory / 4) / partitionCount);
    this.#writerArguments = [schema, partitionCount, pageBytes, onPage];
    this.#mask = partitionCount - 1;
  }

  addBatch(events: EventBatch): void {
    const { user, text, size } = events;
    if (!events.isCompact) {
      for (let row = 0; row < size; row++) this.addRow(events, row);
      return;
    }
    const partitions = this.#partitions;
    const mask = this.#mask;
    for (let row = 0; row < size; row++) partitions[row] = hashId(user[row], text) & mask;
    this.#getCompactWriter().writeBatch(partitions, events);
  }

  addRow(events: EventColumns, row: number): void {
    this.#getWideWriter().write(hashId(events.user[row], events.text) & this.#mask, events, row);
  }

  /** Adds a row under the partition of `hash`. */
  addTableRow(hash: number, table: EventTable, row: number): void {
    (table.isWide ? this.#getWideWriter() : this.#getCompactWriter()).write(hash & this.#mask, table, row);
  }

  finish(): void {
    this.#compactWriter?.finish();
    this.#wideWriter?.finish();
  }

  #getCompactWriter(): CompactPageWriter {
    this.#compactWriter ??= new CompactPageWriter(...this.#writerArguments);
    return this.#compactWriter;
  }

  #getWideWriter(): WidePageWriter {
    this.#wideWriter ??= new WidePageWriter(...this.#writerArguments);
    return this.#wideWriter;
  }
}
