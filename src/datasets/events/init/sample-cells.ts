import { RecordFieldReader } from '../../../events/parse/record-fields.ts';
import type { EventRecord } from '../../../events/parse/record-paths.ts';
import type { ColumnProfile } from './profile.ts';

const MAX_RECORDS = 5000;

/** Returns a column's cells, empty ones included, in the same rows for every column. */
export type ReadCells = (column: ColumnProfile | undefined) => string[];

/** Reads the first records. Unlike a profile's they are consecutive, so an order's lines are all among them. */
export function createCellReader(allRecords: readonly EventRecord[]): ReadCells {
  const records = allRecords.slice(0, MAX_RECORDS);
  const cellsByColumn = new Map<ColumnProfile | undefined, string[]>();
  return (column) =>
    cellsByColumn.getOrInsertComputed(column, () => {
      const paths = { item: column ? [column.path] : [] };
      const reader = new RecordFieldReader({ paths, constants: {}, mayHaveSeveralLines: true });
      return records.map((record) => reader.read(record).values.item ?? '');
    });
}
