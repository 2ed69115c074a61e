const NEXT = 0;
const DONE_KIB = 1;
const CLOSED = 1 << 30;
const REPORT_BYTES = 256 << 10;

/** Distributes the indexes of splits or key ranges among threads, and sums the bytes that they have processed. */
export class WorkQueue {
  readonly #cells: Uint32Array;
  #unreported = 0;

  constructor(shared: SharedArrayBuffer = new SharedArrayBuffer(8)) {
    this.#cells = new Uint32Array(shared);
  }

  get shared(): SharedArrayBuffer {
    return this.#cells.buffer as SharedArrayBuffer;
  }

  get doneBytes(): number {
    return Atomics.load(this.#cells, DONE_KIB) * 1024;
  }

  takeIndex(): number {
    return Atomics.add(this.#cells, NEXT, 1);
  }

  /** Makes every later index exceed the task count. */
  close(): void {
    Atomics.store(this.#cells, NEXT, CLOSED);
  }

  readonly addProgress = (bytes: number): void => {
    this.#unreported += bytes;
    if (this.#unreported < REPORT_BYTES) return;
    Atomics.add(this.#cells, DONE_KIB, this.#unreported / 1024);
    this.#unreported %= 1024;
  };
}
