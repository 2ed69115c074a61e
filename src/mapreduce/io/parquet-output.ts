import { formatJson } from '../../formats/json/format.ts';
import type { ParquetType } from '../../formats/parquet.ts';
import { checkCellCount, getColumnValue, type Output, type TableRecord } from './output.ts';

/** `Number` is a 64-bit float, `BigInt` a 64-bit integer, and `Date` a timestamp in UTC. */
export type ParquetColumn =
  StringConstructor | NumberConstructor | BigIntConstructor | BooleanConstructor | DateConstructor;

const COLUMN_TYPES = new Map<ParquetColumn, { type: ParquetType; accepts(value: unknown): boolean }>([
  [String, { type: 'varchar', accepts: (value) => typeof value === 'string' }],
  [Number, { type: 'double', accepts: Number.isFinite }],
  [BigInt, { type: 'bigint', accepts: isInt64 }],
  [Boolean, { type: 'boolean', accepts: (value) => typeof value === 'boolean' }],
  [Date, { type: 'timestamptz', accepts: (value) => value instanceof Date }],
]);

/** Writes a Parquet file with these nullable columns. Tasks write JSON lines, which the driver converts. */
export function toParquet<const Column extends string>(
  columns: Record<Column, ParquetColumn>,
): Output<TableRecord<Column>> {
  const names = Object.keys(columns) as Column[];
  const types = names.map((name) => {
    const type = COLUMN_TYPES.get(columns[name]);
    if (!type) throw new TypeError(`The Parquet column ${name} must be String, Number, BigInt, Boolean or Date.`);
    return type;
  });
  const line = (record: TableRecord<Column>): string => {
    checkCellCount(record, names);
    let text = '';
    for (let i = 0; i < names.length; i++) {
      const value = getColumnValue(record, names, i) ?? null;
      if (value !== null && !types[i].accepts(value))
        throw new TypeError(
          `The Parquet column ${names[i]} takes a ${columns[names[i]].name}, not the ${typeof value} ${value}.`,
        );
      text += `${i === 0 ? '{' : ','}"${i}":${formatJson(value)}`;
    }
    return `${text}}\n`;
  };
  return { extension: 'parquet', parquetColumns: names.map((name, i) => ({ name, type: types[i].type })), line };
}

function isInt64(value: unknown): boolean {
  return typeof value === 'bigint' ? BigInt.asIntN(64, value) === value : Number.isSafeInteger(value);
}
