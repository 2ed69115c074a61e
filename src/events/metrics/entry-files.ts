import { appendFileSync, writeFileSync } from 'node:fs';
import { compareByteRanges } from '../../formats/bytes/ascii.ts';
import { listRuns, mergeRuns } from './entry-runs.ts';
import { EntryWriter } from './entry-writer.ts';
import type { Entry } from './metric.ts';

/** Files of an `EntryWriter`. */
export interface EntryFiles {
  entryFiles: string[];
  /** Entries that were part of those in `entryFiles`, and no longer count. */
  subtractedFiles?: string[];
}

/** Adds up entries in the order of their keys, in bounded memory. It leaves out the keys whose sums are all zero. */
export function* mergeEntries({ entryFiles, subtractedFiles = [] }: EntryFiles): Generator<Entry, void> {
  const cursor = mergeRuns([
    ...entryFiles.flatMap((file) => listRuns(file, 1)),
    ...subtractedFiles.flatMap((file) => listRuns(file, -1)),
  ]);
  for (let run = cursor.advance(); run; ) {
    const { bytes, keyStart, keyEnd } = run;
    const key = run.readKey();
    const sums: number[] = [];
    do {
      run.addSums(sums, run.sign);
      run = cursor.advance();
    } while (run && compareByteRanges(bytes, keyStart, keyEnd, run.bytes, run.keyStart, run.keyEnd) === 0);
    if (sums.some(Boolean)) yield [key, sums];
  }
}

/** The entries, which are written as they are taken. */
export function* copyEntries(entries: Iterable<Entry>, file: string): Generator<Entry, void> {
  writeFileSync(file, '');
  const writer = new EntryWriter((line) => appendFileSync(file, line));
  for (const entry of entries) {
    writer.add(entry);
    yield entry;
  }
  writer.flush();
}
