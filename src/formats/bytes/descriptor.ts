import { readSync, writeSync } from 'node:fs';
import { getErrorCode } from '../../support/errors.ts';

/** Reads at most `maxBytes` into `target` at `position`, and returns the byte count: 0 at the end. */
export type Read = (target: Buffer, position: number, maxBytes: number) => number;

/** Reads a pipe, terminal or file from its current position. */
export function createStreamReader(fd: number): Read {
  return (target, position, maxBytes) => retryOnEagain(() => readSync(fd, target, position, maxBytes, null));
}

/** Reads the bytes from `start` to `end` of a file, which must have them. */
export function createRangeReader(fd: number, start: number, end: number): Read {
  let filePosition = start;
  return (target, position, maxBytes) => {
    if (filePosition >= end) return 0;
    const count = readSync(fd, target, position, Math.min(maxBytes, end - filePosition), filePosition);
    if (count === 0) throw new Error('the file became shorter while it was read');
    filePosition += count;
    return count;
  };
}

/** Reads bytes that are in memory. */
export function createBufferReader(bytes: Buffer): Read {
  let readOffset = 0;
  return (target, position, maxBytes) => {
    const count = bytes.copy(target, position, readOffset, Math.min(readOffset + maxBytes, bytes.length));
    readOffset += count;
    return count;
  };
}

/** Writes all of `bytes`, repeating partial writes. */
export function writeAll(fd: number, bytes: Uint8Array): void {
  let written = 0;
  while (written < bytes.length) written += retryOnEagain(() => writeSync(fd, bytes, written));
}

const sleepCell = new Int32Array(new SharedArrayBuffer(4));

/** A descriptor may be non-blocking because another process, which shares it, made it so. */
function retryOnEagain(operation: () => number): number {
  for (let pause = 0.05; ; pause = Math.min(pause * 2, 20)) {
    try {
      return operation();
    } catch (error) {
      if (getErrorCode(error) !== 'EAGAIN') throw error;
      Atomics.wait(sleepCell, 0, 0, pause);
    }
  }
}
