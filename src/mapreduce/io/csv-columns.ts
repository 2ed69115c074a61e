import type { CsvParser } from '../../formats/csv/parser.ts';
import { formatObjectLiteral } from '../../formats/object-literal.ts';
import { InputError } from '../../support/errors.ts';
import { parseBoolean, parseDate, parseNumber } from './parse-text.ts';

/** `String`, `Number`, `Boolean`, `BigInt`, `Date`, `optional(...)` or any function of the cell's text. */
export type Converter = (cell: string) => unknown;
/** The columns to read, by name. */
export type Columns = Record<string, Converter>;
type ValueOf<C extends Converter> = C extends DateConstructor ? Date : ReturnType<C>;
export type RowOf<C extends Columns> = { [Name in keyof C]: ValueOf<C[Name]> };

/** The converters that `optional` returned, each with the one that it wraps. */
const optionalConverters = new WeakMap<Converter, Converter>();

/** Marks a CSV column as optional: its value is null if the cell is empty, or if the header lacks the column. */
export function optional<C extends Converter>(convert: C): (cell: string) => ValueOf<C> | null {
  const wrapper = wrapOptional(getStrictConverter(convert, 'A column'));
  optionalConverters.set(wrapper, convert);
  return wrapper as (cell: string) => ValueOf<C> | null;
}

/** Finds each column in a header. An optional column that is absent gets the index -1. */
export function findColumnIndexes(columns: Columns, header: readonly string[]): number[] {
  return Object.entries(columns).map(([name, convert]) => {
    const index = header.indexOf(name);
    if (index === header.lastIndexOf(name) && (index >= 0 || optionalConverters.has(convert))) return index;
    throw new InputError(
      `Expected a CSV header with one each of these columns: ${Object.keys(columns).join(', ')}. ` +
        `The column ${name} is ${index < 0 ? 'missing' : 'repeated'}.`,
    );
  });
}

/** Compiles a function that builds an object from the cells at `indexes` of a parser's current row. */
export function compileRowReader(columns: Columns, indexes: readonly number[]): (parser: CsvParser) => unknown {
  const entries = Object.entries(columns);
  const converters = entries.map(([name, convert]) => getStrictConverter(convert, `The column ${name}`));
  const properties = entries.map(([name, convert], i) => {
    const cell = `parser.getCell(${indexes[i]})`;
    if (indexes[i] < 0) return [name, 'null'] as const;
    if (convert === String) return [name, cell] as const;
    const converted = `convert${i}(${cell})`;
    const baseConverter = optionalConverters.get(convert) ?? convert;
    if (baseConverter !== Number && baseConverter !== Date) return [name, converted] as const;
    const [method, value] = baseConverter === Date ? ['getIsoTime', 'new Date(number)'] : ['getShortDecimal', 'number'];
    return [name, `Number.isNaN(number = parser.${method}(${indexes[i]})) ? ${converted} : ${value}`] as const;
  });
  const source = `return (parser) => { let number; return ${formatObjectLiteral(properties)}; };`;
  return new Function(...converters.map((_, i) => `convert${i}`), source)(...converters);
}

/** The language's own conversions do not fail: `Number('')` is 0, `Boolean('false')` is true, and `Date()` is now. */
function getStrictConverter(convert: Converter, subject: string): Converter {
  const wrapped = optionalConverters.get(convert);
  if (wrapped) return wrapOptional(getStrictConverter(wrapped, subject));
  if (convert === Number) return (cell) => parseNumber(cell, subject);
  if (convert === Boolean) return (cell) => parseBoolean(cell, subject);
  if (convert === Date) return (cell) => parseDate(cell, subject);
  if (convert !== BigInt) return convert;
  return (cell) => {
    if (/^\s*[+-]?\d+\s*$/.test(cell)) return BigInt(cell);
    throw new InputError(`${subject} takes an integer, not ${JSON.stringify(cell)}.`);
  };
}

function wrapOptional(convert: Converter): Converter {
  return (cell) => (cell === '' ? null : convert(cell));
}
