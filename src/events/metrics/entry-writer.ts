// An entry file's lines are text records (see group/records.ts) of encoded entries. They form runs, each sorted by key.
import { readInt32 } from '../../formats/bytes/ascii.ts';
import { ByteBuilder } from '../../formats/bytes/byte-builder.ts';
import { RadixSorter } from '../../mapreduce/local/sort-records.ts';
import { encodeRecord } from '../group/records.ts';
import { ENTRY_HEADER_BYTES, encodeEntry } from './entry-codec.ts';
import type { Entry } from './metric.ts';

/** The tag of a run's first record. The others have 0. */
export const RUN_START = 1;

const MAX_RUN_BYTES = 16 << 20;
/** A merge holds one record of each run in memory. */
const RECORD_BYTES = 16 << 10;

/** Sorts entries into runs, and passes on their lines. */
export class EntryWriter {
  readonly #onLine: (line: Uint8Array) => void;
  readonly #maxRunBytes: number;
  readonly #entries = new ByteBuilder();
  #entryCount = 0;

  constructor(onLine: (line: Uint8Array) => void, maxRunBytes = MAX_RUN_BYTES) {
    this.#onLine = onLine;
    this.#maxRunBytes = maxRunBytes;
  }

  add(entry: Entry): void {
    encodeEntry(this.#entries, entry[0], entry[1]);
    this.#entryCount++;
    if (this.#entries.length >= this.#maxRunBytes) this.flush();
  }

  /** Writes the entries so far as one run. */
  flush(): void {
    const entries = this.#entries;
    const { starts, ends } = this.#sort();
    const [content, line] = [new ByteBuilder(), new ByteBuilder()];
    for (let index = 0, tag = RUN_START; index < this.#entryCount; index++) {
      const start = starts[index] - ENTRY_HEADER_BYTES;
      content.appendRange(entries, start, ends[index] + readInt32(entries.bytes, start + 4));
      if (content.length < RECORD_BYTES && index < this.#entryCount - 1) continue;
      encodeRecord(line, tag, content.getContent());
      this.#onLine(line.getContent());
      tag = content.length = line.length = 0;
    }
    this.#entryCount = entries.length = 0;
  }

  #sort(): RadixSorter {
    const { bytes } = this.#entries;
    const sorter = new RadixSorter(this.#entryCount);
    for (let index = 0, start = 0; index < this.#entryCount; index++) {
      sorter.starts[index] = start + ENTRY_HEADER_BYTES;
      sorter.ends[index] = sorter.starts[index] + readInt32(bytes, start);
      start = sorter.ends[index] + readInt32(bytes, start + 4);
    }
    sorter.sort(bytes, this.#entryCount);
    return sorter;
  }
}

/** Passes on the lines of some entries. */
export function writeEntries(entries: Iterable<Entry>, onLine: (line: Uint8Array) => void): void {
  const writer = new EntryWriter(onLine);
  for (const entry of entries) writer.add(entry);
  writer.flush();
}
