import { compareByteRanges, readInt32 } from '../../formats/bytes/ascii.ts';
import { createRangeReader } from '../../formats/bytes/descriptor.ts';
import type { Records } from '../task/records.ts';
import type { Segment } from './key-ranges.ts';
import { type Bounds, RunCursor } from './run-cursor.ts';
import { HEADER_BYTES, SpillFile } from './spill-file.ts';

export interface MergeOptions {
  bounds: Bounds;
  sorted: boolean;
  /** The maximum number of segments to read at once. */
  fanIn: number;
  /** Opens a temporary file for intermediate merges. The caller closes it. */
  openFile(): number;
  onProgress?(byteCount: number): void;
}

/** Merges any number of segments, in several passes if there are more than `fanIn`. */
export function mergeSegments(segments: readonly Segment[], options: MergeOptions): Records {
  const { bounds, sorted, fanIn, openFile, onProgress = () => {} } = options;
  const pending = [...segments];
  let file: SpillFile | undefined;
  while (pending.length > fanIn) {
    file ??= new SpillFile(openFile());
    const batch = pending.splice(0, Math.min(fanIn, pending.length - fanIn + 1));
    pending.push(new MergedRuns(batch, bounds, sorted, () => {}).saveTo(file));
  }
  return new MergedRuns(pending, bounds, sorted, onProgress);
}

/** The records of many segments, in order. */
class MergedRuns implements Records {
  bytes: Buffer = Buffer.alloc(0);
  keyStart = 0;
  keyEnd = 0;
  /** A heap, with the least record on top. */
  readonly #cursors: RunCursor[];
  readonly #onProgress: (bytes: number) => void;
  #started = false;

  constructor(segments: readonly Segment[], bounds: Bounds, sorted: boolean, onProgress: (bytes: number) => void) {
    this.#onProgress = onProgress;
    this.#cursors = segments.map((segment) => new RunCursor(segment, bounds, sorted)).filter((cursor) => cursor.next());
    this.#cursors.sort(compare);
  }

  next(): boolean {
    const heap = this.#cursors;
    if (this.#started && heap.length > 0) {
      const moved = heap[0].next() ? heap[0] : (heap.pop() as RunCursor);
      if (heap.length > 0) this.#sink(moved);
    }
    this.#started = true;
    if (heap.length === 0) return false;
    const { bytes, start, keyEnd, end } = heap[0];
    this.bytes = bytes;
    this.keyStart = start + HEADER_BYTES;
    this.keyEnd = keyEnd;
    this.#onProgress(end - start);
    return true;
  }

  value(): Buffer {
    const { fd, bytes, keyEnd, end, byReference } = this.#cursors[0];
    if (!byReference) return bytes.subarray(keyEnd + 1, end);
    const offset = bytes.readUIntLE(keyEnd + 1, 6);
    const length = readInt32(bytes, end - 4);
    if (length > largeValue.length) largeValue = Buffer.allocUnsafeSlow(length * 2);
    const read = createRangeReader(fd, offset, offset + length);
    for (let count = 0; count < length; ) count += read(largeValue, count, length - count);
    this.#onProgress(length);
    return largeValue.subarray(0, length);
  }

  /** Appends all the records to a file, as one segment. */
  saveTo(file: SpillFile): Segment {
    const start = file.size;
    while (this.next()) {
      const { bytes, start, keyEnd, end, byReference } = this.#cursors[0];
      if (!byReference) {
        file.writer.copy(bytes, start, end);
        continue;
      }
      // A reference points into the file of its own record, so the value is copied too.
      const value = this.value();
      bytes.writeInt32LE(value.length, start + 4);
      file.writer.copy(bytes, start, keyEnd + 1);
      file.writer.write(value);
    }
    file.writer.flush();
    return { fd: file.fd, start, end: file.size };
  }

  #sink(cursor: RunCursor): void {
    const heap = this.#cursors;
    let index = 0;
    for (let child = 1; child < heap.length; child = 2 * index + 1) {
      if (child + 1 < heap.length && compare(heap[child + 1], heap[child]) < 0) child++;
      if (compare(cursor, heap[child]) <= 0) break;
      heap[index] = heap[child];
      index = child;
    }
    heap[index] = cursor;
  }
}

function compare(a: RunCursor, b: RunCursor): number {
  return compareByteRanges(a.bytes, a.start + HEADER_BYTES, a.sortEnd, b.bytes, b.start + HEADER_BYTES, b.sortEnd);
}

/** A thread reads one large value at a time. */
let largeValue = Buffer.allocUnsafeSlow(0);
