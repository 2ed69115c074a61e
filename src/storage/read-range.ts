import type { ReadRange } from './remote-files.ts';

/** The size of a stream's first request. */
export const FIRST_REQUEST_BYTES = 64 << 10;
const MAX_REQUEST_BYTES = 4 << 20;
const PARALLEL_REQUESTS = 4;

/**
 * Yields the bytes from `start` to the exclusive `end` of a remote file. Requests double in size, and only those of the
 * maximum size are sent in advance, so a reader that stops early transfers little more than it has read.
 */
export async function* streamRange(
  readRange: ReadRange,
  address: string,
  start: number,
  end: number,
): AsyncGenerator<Buffer> {
  const pending: Promise<Buffer>[] = [];
  let requestBytes = FIRST_REQUEST_BYTES;
  for (let offset = start; offset < end; ) {
    const request = readRange(address, offset, Math.min(offset + requestBytes, end));
    // The failure is thrown when the request is awaited, unless the reader has stopped by then.
    request.catch(() => {});
    pending.push(request);
    offset += requestBytes;
    if (requestBytes < MAX_REQUEST_BYTES || pending.length === PARALLEL_REQUESTS)
      yield await (pending.shift() as Promise<Buffer>);
    requestBytes = Math.min(2 * requestBytes, MAX_REQUEST_BYTES);
  }
  yield* pending;
}
