import { ByteBuilder } from '../../formats/bytes/byte-builder.ts';
import type { Emit } from '../step.ts';
import { KeyTable } from './key-table.ts';
import type { Key } from './keys.ts';
import { ValueWriter } from './value-writer.ts';

/** A larger buffer groups more values, but falls out of the processor's cache. */
const MAX_BUFFER_BYTES = 16 << 20;
const BUFFER_SHARE = 1 / 16;
const MAX_BATCH_BYTES = 64 << 10;
/** In the test helper's tiny memory every value is its own batch, so that each is reordered. */
const BATCH_SHARE = 1 / 2048;
/** A segment is consecutive values of one key, after the offset of the key's next segment and its own end offset. */
const SEGMENT_HEADER_BYTES = 8;

/**
 * Groups a mapper's values by key, and emits each key's values as binary batches. A runner then sorts, merges and
 * transfers one record for each batch instead of each value.
 */
export class BatchEmitter {
  readonly #emit: Emit;
  readonly #source: number;
  readonly #bufferBytes: number;
  readonly #batchBytes: number;
  readonly #keys = new KeyTable();
  readonly #writer = new ValueWriter();
  readonly #batch = new ByteBuilder();
  /** The offsets of each key's first and last segment, by key index. */
  readonly #firstSegments: number[] = [];
  readonly #lastSegments: number[] = [];
  #currentIndex = -1;
  #currentSegment = 0;

  /** `source` is the first byte of every batch. */
  constructor(emit: Emit, memory: number, source = 0) {
    this.#emit = emit;
    this.#source = source;
    this.#bufferBytes = Math.min(memory * BUFFER_SHARE, MAX_BUFFER_BYTES);
    this.#batchBytes = Math.min(memory * BATCH_SHARE, MAX_BATCH_BYTES);
  }

  add(key: Key, value: unknown): void {
    const { output } = this.#writer;
    const keyCount = this.#keys.size;
    const index = this.#keys.getIndex(key);
    if (index !== this.#currentIndex || output.length - this.#currentSegment > this.#batchBytes)
      this.#startSegment(index, index === keyCount);
    this.#writer.write(value);
    output.view.setInt32(this.#currentSegment + 4, output.length, true);
    if (output.length + this.#keys.byteCount > this.#bufferBytes) this.flush();
  }

  flush(): void {
    const { output, shapes } = this.#writer;
    const batch = this.#batch;
    output.reserve(3);
    this.#keys.drain((key, index) => {
      shapes.startBatch(batch, this.#source);
      for (let segment = this.#firstSegments[index]; segment >= 0; ) {
        batch.appendRange(output, segment + SEGMENT_HEADER_BYTES, output.view.getInt32(segment + 4, true));
        segment = output.view.getInt32(segment, true);
        if (segment >= 0 && batch.length <= this.#batchBytes) continue;
        this.#emit(key, batch.getContent());
        if (segment >= 0) shapes.startBatch(batch, this.#source);
      }
    });
    output.length = 0;
    this.#currentIndex = -1;
  }

  #startSegment(index: number, isNewKey: boolean): void {
    const { output } = this.#writer;
    output.reserve(SEGMENT_HEADER_BYTES);
    const segment = output.length;
    output.view.setInt32(segment, -1, true);
    output.length += SEGMENT_HEADER_BYTES;
    if (isNewKey) this.#firstSegments[index] = segment;
    else output.view.setInt32(this.#lastSegments[index], segment, true);
    this.#lastSegments[index] = segment;
    this.#currentSegment = segment;
    this.#currentIndex = index;
  }
}

/** Returns a function that encodes one value as a batch, which is valid until the next call. */
export function createBatchEncoder(): (value: unknown) => Buffer {
  const writer = new ValueWriter();
  const batch = new ByteBuilder();
  return (value) => {
    writer.output.length = 0;
    writer.write(value);
    writer.output.reserve(3);
    writer.shapes.startBatch(batch, 0);
    batch.appendRange(writer.output, 0, writer.output.length);
    return batch.getContent();
  };
}
