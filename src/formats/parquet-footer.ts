import { sumBy } from '../support/sum.ts';
import { encodeThriftInteger, encodeThriftStructList, readThriftStruct, type ThriftValue } from './thrift.ts';

/** A file starts and ends with it. */
export const PARQUET_MAGIC = 'PAR1';
/** The footer's length and the magic number. */
export const TRAILER_BYTES = 8;

/** Field ids of `FileMetaData`, `RowGroup`, `ColumnChunk` and `ColumnMetaData` in parquet.thrift. */
const [ROW_COUNT, ROW_GROUPS] = [3, 4];
const [COLUMNS, GROUP_ROW_COUNT] = [1, 3];
const METADATA = 3;
const [COMPRESSED_BYTES, DATA_OFFSET, DICTIONARY_OFFSET] = [7, 9, 11];

/** Consecutive row groups. The bytes from `start` to `end`, at their own offsets and followed by `tail`, are a Parquet file. */
export interface ParquetPart {
  start: number;
  end: number;
  tail: Buffer;
}

/** Divides a file by its `footer` into parts of at least `minBytes`, except the last. Throws if the footer is not valid. */
export function planParquetParts(footer: Buffer, minBytes: number): ParquetPart[] {
  const metadata = readThriftStruct(footer);
  const [rowCount, rowGroups] = [ROW_COUNT, ROW_GROUPS].map((id) => getField(metadata, id));
  const parts: ThriftValue[][] = [[]];
  let byteCount = 0;
  for (const group of rowGroups.items ?? []) {
    if (byteCount >= minBytes) {
      parts.push([]);
      byteCount = 0;
    }
    parts[parts.length - 1].push(group);
    byteCount += sumBy(listColumnRanges(group), ({ start, end }) => end - start);
  }
  return parts.map((groups) => {
    const partFooter = Buffer.concat([
      footer.subarray(0, rowCount.start),
      encodeThriftInteger(sumBy(groups, (group) => getField(group, GROUP_ROW_COUNT).integer as number)),
      footer.subarray(rowCount.end, rowGroups.start),
      encodeThriftStructList(groups.map(({ start, end }) => footer.subarray(start, end))),
      footer.subarray(rowGroups.end),
    ]);
    const trailer = Buffer.alloc(TRAILER_BYTES, PARQUET_MAGIC);
    trailer.writeUInt32LE(partFooter.length);
    const ranges = groups.flatMap(listColumnRanges);
    const end = ranges.reduce((max, range) => Math.max(max, range.end), PARQUET_MAGIC.length);
    const start = ranges.reduce((min, range) => Math.min(min, range.start), end);
    return { start, end, tail: Buffer.concat([partFooter, trailer]) };
  });
}

function listColumnRanges(group: ThriftValue): { start: number; end: number }[] {
  return (getField(group, COLUMNS).items ?? []).flatMap((column) => {
    const metadata = getField(column, METADATA);
    // Some writers give 0 as the offset of a page that does not exist.
    const offsets = [DATA_OFFSET, DICTIONARY_OFFSET].flatMap((id) => metadata.fields?.get(id)?.integer || []);
    const start = Math.min(...offsets);
    return offsets.length > 0 ? { start, end: start + (getField(metadata, COMPRESSED_BYTES).integer as number) } : [];
  });
}

function getField({ fields }: ThriftValue, id: number): ThriftValue {
  const field = fields?.get(id);
  if (!field) throw new RangeError(`a Thrift struct has no field ${id}`);
  return field;
}
