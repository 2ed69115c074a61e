import { randomUUID } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { sumBy } from '../../support/sum.ts';

const BUFFERED = 1 << 13;
const MAX_PARTITIONS = 256;

/** For each partition. One is enough to fail a run. */
const MAX_REPEATS = 10;

/** A partition of this many hashes is searched within the processor's cache. */
const PARTITION_SIZE = 1 << 16;

/** Finds the 64-bit hashes that were added more than once. It spills partitions to disk, so memory use is constant. */
export class RepeatFinder implements Disposable {
  readonly #directory: string;
  readonly #buffers: Int32Array[];
  readonly #used: Int32Array;

  constructor(scratch: string, expected: number) {
    const partitions = Math.min(MAX_PARTITIONS, Math.ceil((expected + 1) / PARTITION_SIZE));
    this.#directory = join(scratch, `hashes-${randomUUID()}`);
    this.#buffers = Array.from({ length: partitions }, () => new Int32Array(2 * BUFFERED));
    this.#used = new Int32Array(partitions);
  }

  add(high: number, low: number): void {
    const partition = (high >>> 8) % this.#buffers.length;
    const buffer = this.#buffers[partition];
    const index = this.#used[partition];
    buffer[index] = high;
    buffer[index + 1] = low;
    this.#used[partition] = (index + 2) % buffer.length;
    if (index + 2 === buffer.length) this.#spill(partition);
  }

  /** The first repeated hashes, each as `high:low`. */
  *repeats(): Generator<string> {
    for (const hashes of this.#readPartitions())
      for (const index of findRepeats(hashes).slice(0, MAX_REPEATS)) yield `${hashes[index]}:${hashes[index + 1]}`;
  }

  /** How many of the added hashes equal an earlier one. */
  countRepeats(): number {
    return sumBy(this.#readPartitions(), (hashes) => findRepeats(hashes).length);
  }

  *#readPartitions(): Generator<Int32Array> {
    for (const [partition, buffer] of this.#buffers.entries()) {
      const file = this.#getFile(partition);
      const spilled = existsSync(file) ? readFileSync(file) : Buffer.alloc(0);
      const hashes = new Int32Array(spilled.length / 4 + this.#used[partition]);
      new Uint8Array(hashes.buffer).set(spilled);
      hashes.set(buffer.subarray(0, this.#used[partition]), spilled.length / 4);
      yield hashes;
    }
  }

  [Symbol.dispose](): void {
    rmSync(this.#directory, { recursive: true, force: true });
  }

  /** The directory is created only now, since most tables fit in the buffers. */
  #spill(partition: number): void {
    mkdirSync(this.#directory, { recursive: true });
    appendFileSync(this.#getFile(partition), new Uint8Array(this.#buffers[partition].buffer));
  }

  #getFile(partition: number): string {
    return join(this.#directory, String(partition));
  }
}

/** The index of each hash that equals an earlier one. */
function findRepeats(hashes: Int32Array): number[] {
  const mask = 2 ** Math.ceil(Math.log2(hashes.length + 2)) - 1;
  // A slot holds the index just after its hash, so that 0 means empty.
  const slots = new Int32Array(mask + 1);
  const repeats: number[] = [];
  for (let index = 0; index < hashes.length; index += 2) {
    const high = hashes[index];
    const low = hashes[index + 1];
    let slot = low & mask;
    while (slots[slot] !== 0 && (hashes[slots[slot] - 2] !== high || hashes[slots[slot] - 1] !== low)) {
      slot = (slot + 1) & mask;
    }
    if (slots[slot] === 0) slots[slot] = index + 2;
    else repeats.push(index);
  }
  return repeats;
}
