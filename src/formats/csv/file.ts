import { closeSync, createWriteStream, openSync } from 'node:fs';
import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { setImmediate } from 'node:timers/promises';
import { InputError } from '../../support/errors.ts';
import { CR, LF } from '../bytes/ascii.ts';
import { ByteReader } from '../bytes/byte-reader.ts';
import { createStreamReader } from '../bytes/descriptor.ts';
import { type Cell, formatCsvLine } from './format.ts';
import { CsvParser } from './parser.ts';

type Rows = Iterable<readonly Cell[]> | AsyncIterable<readonly Cell[]>;

const CHUNK_BYTES = 64 << 10;
const ROWS_PER_EVENT_LOOP_TURN = 16_384;

/** Writes a header and rows to a file, or to a stream, which is left open. */
export async function writeCsv(destination: string | Writable, header: readonly string[], rows: Rows): Promise<void> {
  const isFile = typeof destination === 'string';
  await pipeline(
    async function* () {
      let text = formatCsvLine(header);
      for await (const row of rows) {
        text += formatCsvLine(row);
        if (text.length < CHUNK_BYTES) continue;
        yield text;
        text = '';
      }
      yield text;
    },
    isFile ? createWriteStream(destination) : destination,
    { end: isFile },
  );
}

/** Streams a file's rows as exact text, the header first. The file is closed when the iteration ends or is abandoned. */
export function* readCsvSync(file: string): Generator<string[]> {
  const fd = openSync(file, 'r');
  try {
    const input = new ByteReader(createStreamReader(fd), CHUNK_BYTES);
    const parser = new CsvParser();
    // An incomplete row is parsed again with each chunk, so chunks grow with it to keep the total time linear.
    for (let chunk = readLines(input, 1); chunk.length > 0; chunk = readLines(input, parser.incompleteRowBytes)) {
      parser.push(chunk);
      while (parser.nextRow()) yield parser.getCells();
    }
    if (parser.incompleteRowBytes > 0) throw new InputError(`${file} ends inside a quoted CSV cell.`);
  } finally {
    closeSync(fd);
  }
}

/** As `readCsvSync`, but lets the event loop run during a long file. */
export async function* readCsv(file: string): AsyncGenerator<string[]> {
  let rowCount = 0;
  for (const row of readCsvSync(file)) {
    yield row;
    if (++rowCount % ROWS_PER_EVENT_LOOP_TURN === 0) await setImmediate();
  }
}

/** Streams a file's rows as objects keyed by column name. */
export async function* readCsvRecords(file: string): AsyncGenerator<Record<string, string>> {
  let header: string[] | undefined;
  for await (const row of readCsv(file)) {
    if (header) yield Object.fromEntries(header.map((name, column) => [name, row[column] ?? '']));
    else header = row;
  }
}

/** Buffers at least `minBytes`, and consumes the whole lines among them, or at the end of the input all that is left. */
function readLines(input: ByteReader, minBytes: number): Buffer {
  for (let requested = Math.max(minBytes, CHUNK_BYTES); ; requested *= 2) {
    const isEnd = !input.ensureAvailable(requested);
    const bytes = input.bytes.subarray(input.start, input.end);
    // A final CR may be the first half of a CRLF.
    const length = isEnd ? bytes.length : bytes.lastIndexOf(LF) + 1 || bytes.lastIndexOf(CR, -2) + 1;
    input.start += length;
    if (isEnd || length > 0) return bytes.subarray(0, length);
  }
}
