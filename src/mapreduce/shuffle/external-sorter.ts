import { closeSync } from 'node:fs';
import { ByteBuilder } from '../../formats/bytes/byte-builder.ts';
import { divideSortMemory } from '../local/budget.ts';
import { mergeSegments } from '../local/merged-runs.ts';
import { openAnonymousFile } from '../local/spill-file.ts';
import { Spiller } from '../local/spiller.ts';
import type { Task } from '../step.ts';
import { createBatchEncoder } from './batch-emitter.ts';
import { type Key, writeKey } from './keys.ts';

/** Sorts more values than fit in memory, on disk, by their encoded sort keys. */
export class ExternalSorter implements Disposable {
  readonly #task: Task;
  readonly #files = new DisposableStack();
  readonly #spiller: Spiller;
  readonly #encodeBatch = createBatchEncoder();
  readonly #key = new ByteBuilder();

  constructor(task: Task) {
    this.#task = task;
    const fd = this.#files.adopt(openAnonymousFile(task.scratch()), closeSync);
    this.#spiller = new Spiller(fd, divideSortMemory(task.memory).sortBytes, false);
  }

  add(sortKey: Key, value: unknown): void {
    this.#key.length = 0;
    writeKey(this.#key, sortKey);
    this.#spiller.add(this.#key.getContent(), this.#encodeBatch(value));
  }

  /** Yields the values in order, each as a batch. */
  *readSorted(): Generator<Buffer> {
    const records = mergeSegments(this.#spiller.close(), {
      bounds: { from: Buffer.alloc(0) },
      sorted: false,
      fanIn: divideSortMemory(this.#task.memory).fanIn,
      openFile: () => this.#files.adopt(openAnonymousFile(this.#task.scratch()), closeSync),
    });
    while (records.next()) yield records.value();
  }

  [Symbol.dispose](): void {
    this.#files.dispose();
  }
}
