import { closeSync } from 'node:fs';
import { ByteBuilder } from '../../formats/bytes/byte-builder.ts';
import { ByteReader } from '../../formats/bytes/byte-reader.ts';
import { createRangeReader } from '../../formats/bytes/descriptor.ts';
import { openAnonymousFile, SpillFile } from '../local/spill-file.ts';
import type { Task } from '../step.ts';
import { ValueReader } from './value-reader.ts';

/** Decoded values take many times the memory of their batches. */
const MEMORY_SHARE = 1 / 64;
const READ_BYTES = 256 << 10;

/** Holds one key's batches for repeated iteration: in memory while they fit, and the rest on disk. */
export class BatchBuffer<V> {
  readonly #task: Task;
  readonly #reader = new ValueReader();
  readonly #batches = new ByteBuilder();
  #batchCount = 0;
  readonly #batchEnds: number[] = [];
  /** The values of `#batches`, from the first iteration on. */
  #decoded: V[] | undefined;
  #file: SpillFile | undefined;

  constructor(task: Task) {
    this.#task = task;
  }

  get isEmpty(): boolean {
    return this.#batchCount === 0 && !this.#file;
  }

  add(batch: Buffer): void {
    if (this.#batches.length + batch.length <= this.#task.memory * MEMORY_SHARE) {
      this.#batches.append(batch);
      this.#batchEnds[this.#batchCount++] = this.#batches.length;
      return;
    }
    this.#file ??= new SpillFile(openAnonymousFile(this.#task.scratch()));
    this.#file.writer.writeUint32(batch.length);
    this.#file.writer.write(batch);
  }

  forEach(onValue: (value: V) => void): void {
    this.#decoded ??= this.#decodeBatches();
    const values = this.#decoded;
    for (let i = 0; i < values.length; i++) onValue(values[i]);
    if (this.#file) this.#readFile(this.#file, onValue);
  }

  clear(): void {
    if (this.#file) closeSync(this.#file.fd);
    this.#file = this.#decoded = undefined;
    this.#batchCount = this.#batches.length = 0;
  }

  #decodeBatches(): V[] {
    const values: V[] = [];
    for (let i = 0; i < this.#batchCount; i++) {
      this.#reader.open(this.#batches.bytes.subarray(i === 0 ? 0 : this.#batchEnds[i - 1], this.#batchEnds[i]));
      while (this.#reader.hasNext) values.push(this.#reader.read() as V);
    }
    return values;
  }

  #readFile(file: SpillFile, onValue: (value: V) => void): void {
    file.writer.flush();
    const input = new ByteReader(createRangeReader(file.fd, 0, file.size), Math.min(file.size, READ_BYTES));
    while (input.ensureAvailable(4)) {
      const size = 4 + input.bytes.readUInt32BE(input.start);
      input.ensureAvailable(size);
      this.#reader.open(input.bytes.subarray(input.start + 4, input.start + size));
      while (this.#reader.hasNext) onValue(this.#reader.read() as V);
      input.start += size;
    }
  }
}
