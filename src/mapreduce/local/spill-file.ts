import { randomUUID } from 'node:crypto';
import { openSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { readInt32 } from '../../formats/bytes/ascii.ts';
import { ByteWriter } from '../../formats/bytes/byte-writer.ts';
import { writeAll } from '../../formats/bytes/descriptor.ts';

/**
 * A record is its key's length and its value's length, in four bytes each, then the key, a tab and the value. A large
 * value is stored apart, and the record holds a reference instead: its offset in six bytes and its length in four.
 */
export const HEADER_BYTES = 8;
export const REFERENCE_BYTES = 10;
/** Stands for the value's length in a record that holds a reference. */
export const BY_REFERENCE = -1;

/** Sorted records in a spill file. Threads share descriptors, so any of them can read it. */
export interface SortedRun {
  fd: number;
  start: number;
  end: number;
  /** Evenly spaced records: a prefix of the key as Latin-1, its offset, and the bytes up to the next sample. */
  samples: { key: string; offset: number; weight: number }[];
}

/** Opens an unlinked file, which the system frees even if the process is killed. */
export function openAnonymousFile(directory: string): number {
  const path = join(directory, `spill-${randomUUID()}`);
  const fd = openSync(path, 'wx+');
  unlinkSync(path);
  return fd;
}

/** Appends to a spill file. */
export class SpillFile {
  readonly fd: number;
  readonly writer: ByteWriter;
  #written = 0;

  constructor(fd: number) {
    this.fd = fd;
    this.writer = new ByteWriter((bytes) => {
      writeAll(fd, bytes);
      this.#written += bytes.length;
    });
  }

  /** Includes the bytes that `writer` has buffered. */
  get size(): number {
    return this.#written + this.writer.bufferedBytes;
  }
}

/** The size of the record at `position`. */
export function getRecordSize(bytes: Uint8Array, position: number): number {
  const valueLength = readInt32(bytes, position + 4);
  return HEADER_BYTES + readInt32(bytes, position) + 1 + (valueLength === BY_REFERENCE ? REFERENCE_BYTES : valueLength);
}
