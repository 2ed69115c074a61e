// Conversions between the JavaScript values of a user's metric and the cells of its table.
import { inspect } from 'node:util';
import type { Cell } from '../../formats/csv/format.ts';
import { formatDay, parseDay } from '../../support/days.ts';
import { InputError } from '../../support/errors.ts';
import { formatRatio } from '../../support/ratio.ts';
import type { Columns, ColumnType, TableRow } from '../../tables/definition.ts';
import { formatQuantityCell } from '../money.ts';
import type { MetricRow } from './definition.ts';

/** A column of a user's metric. */
export interface Column {
  name: string;
  type: ColumnType;
}

const DECIMALS = { money: 2, quantity: 4, decimal2: 2, decimal4: 4, decimal6: 6 };
const validDays = new Set<unknown>();

/** The columns in order. */
export function listMetricColumns(columns: Columns): Column[] {
  return Object.entries(columns).map(([name, type]) => ({ name, type }));
}

/** The value of a `count` column. It throws unless that is a safe integer and not negative. */
export function toCount(value: unknown, column: Column): number {
  if (Number.isSafeInteger(value) && (value as number) >= 0) return value as number;
  throw createCellError(value, column, 'an integer from 0 to 2^53 - 1');
}

/** `value * scale`, rounded half away from zero. A value such as 1.005, which a double stores just below, rounds up. */
export function toScaledInteger(value: unknown, scale: number, column: Column): number {
  const size = typeof value === 'number' ? Math.abs(value) * scale : Number.NaN;
  if (!(size <= Number.MAX_SAFE_INTEGER))
    throw createCellError(value, column, `null or a number below ${(Number.MAX_SAFE_INTEGER / scale).toPrecision(1)}`);
  const rounded = Math.round(size < 2 ** 46 ? size * (1 + 2 * Number.EPSILON) : size);
  return (value as number) < 0 ? -rounded : rounded;
}

/** The cell for a value. It throws if the value does not fit the column's type. Null and undefined give an empty cell. */
export function toCell(value: unknown, column: Column): Cell {
  const { type } = column;
  if (value === null || value === undefined) return '';
  switch (type) {
    case 'count':
      return toCount(value, column);
    case 'text':
      if (typeof value === 'string') return value.toWellFormed();
      throw createCellError(value, column, 'a string');
    case 'day':
      if (validDays.has(value) || isDay(value)) return value as string;
      throw createCellError(value, column, 'a day as YYYY-MM-DD');
    case 'boolean':
      if (typeof value === 'boolean') return String(value);
      throw createCellError(value, column, 'true or false');
    default: {
      const scale = 10 ** DECIMALS[type];
      const scaled = toScaledInteger(value, scale, column);
      if (type === 'quantity') return formatQuantityCell(BigInt(scaled));
      return (scaled < 0 ? '-' : '') + formatRatio(Math.abs(scaled), scale, DECIMALS[type]);
    }
  }
}

/** The inverse of `toCell`. */
export function fromCell(cell: string | number | null, type: ColumnType): string | number | boolean | null {
  if (type === 'text' || cell === null) return cell;
  if (cell === '') return null;
  return type === 'day' ? cell : type === 'boolean' ? cell === 'true' : Number(cell);
}

/** A row of a table's file, with JavaScript values. */
export function toMetricRow(row: TableRow, columns: Columns): MetricRow {
  const values: Record<string, unknown> = {};
  for (const name in columns) values[name] = fromCell(row[name], columns[name]);
  return values as MetricRow;
}

/** Reads the properties of row objects into an array by column index, and rejects those that name no column. */
export class RowReader {
  readonly #columnNames: readonly string[];
  readonly #values: unknown[];
  /** The properties of the previous row, and their columns. Rows usually have the same properties in the same order. */
  readonly #propertyNames: string[] = [];
  readonly #columnIndexes: number[] = [];

  constructor(columns: readonly Column[]) {
    this.#columnNames = columns.map(({ name }) => name);
    this.#values = columns.map(() => undefined);
  }

  /** The result is reused by the next call. */
  read(row: unknown): unknown[] {
    if (typeof row !== 'object' || row === null) throw new InputError(`A row must be an object, not ${inspect(row)}.`);
    const values = this.#values;
    for (let index = 0; index < values.length; index++) values[index] = undefined;
    let position = 0;
    for (const name in row) {
      if (position === this.#propertyNames.length || this.#propertyNames[position] !== name)
        this.#findColumn(position, name);
      values[this.#columnIndexes[position++]] = (row as Record<string, unknown>)[name];
    }
    return values;
  }

  #findColumn(position: number, name: string): void {
    const index = this.#columnNames.indexOf(name);
    if (index < 0) throw new InputError(`"${name}" is not one of the columns ${this.#columnNames.join(', ')}.`);
    this.#propertyNames[position] = name;
    this.#columnIndexes[position] = index;
  }
}

/** An error for a value that does not fit its column. */
export function createCellError(value: unknown, { name }: Column, expected: string): InputError {
  return new InputError(`The column ${name} needs ${expected}, not ${inspect(value, { maxStringLength: 100 })}.`);
}

function isDay(value: unknown): boolean {
  const day = typeof value === 'string' && /^\d{4}-/.test(value) ? parseDay(value) : Number.NaN;
  return !Number.isNaN(day) && formatDay(day) === value && validDays.add(value).has(value);
}
