// Between jobs and in the event store, a page is a record: a tag, a CRC-32 and some bytes. A text record is a line with
// the first two in decimal and the bytes in Base64, so that a cluster can split its files. A binary record is faster, and
// needs a runner that gives each file whole to one mapper: it is `BINARY_MARKER`, a 24-bit tag, the CRC, the length, the
// bytes and a line feed. A temporary record is a binary one without the CRC, which a local shuffle does not have either.
import { crc32 } from 'node:zlib';
import { LF } from '../../formats/bytes/ascii.ts';
import { ByteBuilder } from '../../formats/bytes/byte-builder.ts';

/** No text record starts with these bytes. */
const [BINARY_MARKER, TEMPORARY_MARKER] = [0xb1, 0xb2];
const HEADER_BYTES = 12;

/** The content is valid during the call, at any alignment. */
export type RecordHandler = (tag: number, content: Buffer) => void;

export type RecordFormat = 'text' | 'binary' | 'temporary';

/** Appends a record to `output`. */
export function encodeRecord(
  output: ByteBuilder,
  tag: number,
  content: Uint8Array,
  format: RecordFormat = 'text',
): void {
  const checksum = format === 'temporary' ? 0 : crc32(content, tag);
  if (format === 'text') {
    const line = `${tag} ${checksum} ${Buffer.from(content.buffer, content.byteOffset, content.length).toString('base64')}\n`;
    output.reserve(line.length);
    output.length += output.bytes.write(line, output.length, 'latin1');
    return;
  }
  output.reserve(HEADER_BYTES);
  output.view.setUint32(output.length, (format === 'binary' ? BINARY_MARKER : TEMPORARY_MARKER) | (tag << 8), true);
  output.view.setUint32(output.length + 4, checksum, true);
  output.view.setUint32(output.length + 8, content.length, true);
  output.length += HEADER_BYTES;
  output.append(content);
  output.appendByte(LF);
}

/** Passes on the record at `start`, and returns its end. It returns `start` if `bytes` ends within the record. */
export function decodeRecord(bytes: Buffer, start: number, onRecord: RecordHandler): number {
  const isTemporary = bytes[start] === TEMPORARY_MARKER;
  const verify = (tag: number, checksum: number, content: Buffer): void => {
    if (!(tag >= 0 && tag < 2 ** 24) || (isTemporary ? 0 : crc32(content, tag)) !== checksum)
      throw new Error('A stored page of events does not match its checksum.');
    onRecord(tag, content);
  };
  if (bytes[start] !== BINARY_MARKER && !isTemporary) {
    const end = bytes.indexOf(LF, start);
    if (end < 0) return start;
    const [tag, checksum, content = ''] = bytes.toString('latin1', start, end).split(' ');
    verify(Math.trunc(Number(tag)), Number(checksum), Buffer.from(content, 'base64'));
    return end + 1;
  }
  const contentStart = start + HEADER_BYTES;
  const end = contentStart > bytes.length ? contentStart : contentStart + bytes.readUInt32LE(start + 8);
  if (end >= bytes.length) return start;
  verify(bytes.readUIntLE(start + 1, 3), bytes.readUInt32LE(start + 4), bytes.subarray(contentStart, end));
  return end + 1;
}

/** Decodes the records in consecutive blocks of files. A block may end within a record. */
export class RecordDecoder {
  readonly #onRecord: RecordHandler;
  readonly #pending = new ByteBuilder();

  constructor(onRecord: RecordHandler) {
    this.#onRecord = onRecord;
  }

  decode(block: Buffer): void {
    const pending = this.#pending;
    if (pending.length > 0) pending.append(block);
    const bytes = pending.length > 0 ? pending.getContent() : block;
    let start = 0;
    for (
      let previous = -1;
      start > previous && start < bytes.length;
      start = decodeRecord(bytes, start, this.#onRecord)
    )
      previous = start;
    pending.length = 0;
    pending.append(bytes.subarray(start));
  }

  /** Throws if the last record is incomplete. */
  finish(): void {
    if (this.#pending.length > 0) throw new Error('A stored page of events is incomplete, so it has no checksum.');
  }
}
