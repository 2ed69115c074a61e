import { findFieldEnd, getMaxByteLength, readInt32, TAB, writeData } from '../../formats/bytes/ascii.ts';
import { ByteBuilder } from '../../formats/bytes/byte-builder.ts';
import { RadixSorter } from './sort-records.ts';
import { BY_REFERENCE, getRecordSize, HEADER_BYTES, REFERENCE_BYTES, type SortedRun, SpillFile } from './spill-file.ts';

/** From this size a value goes to the file at once, and only a reference to it is sorted. */
const LARGE_VALUE_BYTES = 4096;
const SAMPLES_PER_RUN = 128;
const SAMPLE_KEY_BYTES = 256;
const BYTES_PER_SLOT = 28;
const OUTPUT_BYTES = 256 << 10;
/** Copying by words may touch this many bytes after a record. */
const SLACK_BYTES = 3;

/** Buffers a mapper's records, and writes them as sorted runs. */
export class Spiller {
  readonly #runs: SortedRun[] = [];
  readonly #file: SpillFile;
  readonly #sorted: boolean;
  readonly #sorter: RadixSorter;
  readonly #records = new ByteBuilder();
  /** Sorted records on their way to the file. */
  readonly #output = new ByteBuilder();
  readonly #bufferBytes: number;
  #count = 0;
  #referenced = 0;

  constructor(fd: number, bufferBytes: number, sorted: boolean) {
    this.#file = new SpillFile(fd);
    this.#sorted = sorted;
    this.#bufferBytes = bufferBytes;
    this.#records.reserve(bufferBytes);
    this.#sorter = new RadixSorter(Math.ceil(bufferBytes / BYTES_PER_SLOT));
  }

  add(key: string | Uint8Array, value: string | Uint8Array): void {
    const large = value.length >= LARGE_VALUE_BYTES && !this.#sorted;
    const records = this.#records;
    const maxBytes =
      HEADER_BYTES + getMaxByteLength(key) + 1 + (large ? REFERENCE_BYTES : getMaxByteLength(value)) + SLACK_BYTES;
    if (records.length + maxBytes > this.#bufferBytes || this.#count === this.#sorter.starts.length) this.#spill();
    records.reserve(maxBytes);
    const { bytes, view, length: start } = records;
    const keyStart = start + HEADER_BYTES;
    const keyEnd = typeof key === 'string' ? records.writeTextAt(keyStart, key) : writeData(bytes, keyStart, key);
    bytes[keyEnd] = TAB;
    const end = large ? this.#putReference(keyEnd + 1, value) : writeData(bytes, keyEnd + 1, value);
    view.setInt32(start, keyEnd - keyStart, true);
    view.setInt32(start + 4, large ? BY_REFERENCE : end - keyEnd - 1, true);
    this.#sorter.starts[this.#count] = keyStart;
    this.#sorter.ends[this.#count++] = this.#sorted ? findFieldEnd(bytes, keyEnd + 1, end) : keyEnd;
    records.length = end;
  }

  /** Writes the rest, and returns all the runs. */
  close(): SortedRun[] {
    this.#spill();
    return this.#runs;
  }

  #putReference(position: number, value: string | Uint8Array): number {
    const stored = typeof value === 'string' ? Buffer.from(value) : value;
    this.#records.bytes.writeUIntLE(this.#file.size, position, 6);
    this.#file.writer.write(stored);
    this.#referenced += stored.length;
    return this.#records.bytes.writeInt32LE(stored.length, position + 6);
  }

  #spill(): void {
    if (this.#count === 0) return;
    const { bytes } = this.#records;
    const output = this.#output;
    const { fd, writer, size: start } = this.#file;
    const spacing = (this.#records.length + this.#referenced) / SAMPLES_PER_RUN;
    const samples: SortedRun['samples'] = [];
    let sample = { key: '', offset: start, weight: spacing };
    let offset = start;
    this.#sorter.sort(bytes, this.#count);
    for (let i = 0; i < this.#count; i++) {
      const keyStart = this.#sorter.starts[i];
      const position = keyStart - HEADER_BYTES;
      const size = getRecordSize(bytes, position);
      if (sample.weight >= spacing) {
        const key = bytes.toString(
          'latin1',
          keyStart,
          keyStart + Math.min(readInt32(bytes, position), SAMPLE_KEY_BYTES),
        );
        sample = { key, offset, weight: 0 };
        samples.push(sample);
      }
      sample.weight +=
        size + (readInt32(bytes, position + 4) === BY_REFERENCE ? readInt32(bytes, position + size - 4) : 0);
      output.appendRange(this.#records, position, position + size);
      offset += size;
      if (output.length < OUTPUT_BYTES && i < this.#count - 1) continue;
      writer.write(output.getContent());
      output.length = 0;
    }
    writer.flush();
    this.#runs.push({ fd, start, end: offset, samples });
    this.#records.length = this.#count = this.#referenced = 0;
  }
}
