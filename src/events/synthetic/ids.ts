import { writeDigits, writeFourDigits } from '../../formats/bytes/digits.ts';
import { randomInt32 } from './random.ts';

/** Writes the id of an entity's `number` at `offset`, and returns the end offset. `prefix` is the entity type's letter. */
export type IdWriter = (view: DataView, offset: number, number: number, prefix: number) => number;

/** The maximum length of an id in any style, in bytes. */
export const MAX_ID_BYTES = 36;

/** Writers for `1715`, `i1715`, 19 digits (above 2^53), and UUIDs. */
export const ID_STYLES = {
  integer: writeDigits,
  prefixed: (view, offset, number, prefix) => {
    view.setUint8(offset, prefix);
    return writeDigits(view, offset + 1, number);
  },
  long: writeLongId,
  uuid: writeUuid,
} satisfies Record<string, IdWriter>;

/** The two hexadecimal characters of each byte value. */
const HEX_PAIRS = Uint16Array.from({ length: 256 }, (_, byte) =>
  Buffer.from(byte.toString(16).padStart(2, '0')).readUInt16BE(),
);
const DASH = 45;

/** Writes ten constant digits, then `number` padded to nine. */
function writeLongId(view: DataView, start: number, number: number): number {
  const high = (number / 10_000) | 0;
  let offset = writeDigits(view, start, 2_053_013_555);
  offset = writeDigits(view, offset, ((high / 10_000) | 0) % 10);
  offset = writeFourDigits(view, offset, high % 10_000);
  return writeFourDigits(view, offset, number % 10_000);
}

/** Writes a UUID in version 4 format, whose first group is unique for each `number`. */
function writeUuid(view: DataView, start: number, number: number, prefix: number): number {
  const first = randomInt32(number, 4 * prefix);
  const second = randomInt32(number, 4 * prefix + 1);
  const third = randomInt32(number, 4 * prefix + 2);
  const fourth = randomInt32(number, 4 * prefix + 3);
  view.setInt32(start, formatHex16(first));
  view.setInt32(start + 4, formatHex16(first >>> 16));
  view.setInt32(start + 9, formatHex16(second));
  view.setInt32(start + 14, formatHex16(((second >>> 16) & 0x0fff) | 0x4000));
  view.setInt32(start + 19, formatHex16((third & 0x3fff) | 0x8000));
  view.setInt32(start + 24, formatHex16(third >>> 16));
  view.setInt32(start + 28, formatHex16(fourth));
  view.setInt32(start + 32, formatHex16(fourth >>> 16));
  for (let offset = start + 8; offset < start + 24; offset += 5) view.setUint8(offset, DASH);
  return start + MAX_ID_BYTES;
}

/** Returns the four hexadecimal characters of the low 16 bits, in big-endian order. */
function formatHex16(bits: number): number {
  return (HEX_PAIRS[(bits >> 8) & 255] << 16) | HEX_PAIRS[bits & 255];
}
