import { type Field, getSlot, listFieldEntries, SLOT_COUNT } from '../fields.ts';
import type { DelimitedLayout, JsonLayout, Layout } from '../layout/layout.ts';

/** A column's role is its field's slot, or one of these. */
export const TIME = SLOT_COUNT;
export const SKIPPED = TIME + 1;
/** A time that has a pattern, a rarer spelling or a date in another column, and is read at the end of its line. */
export const TIME_TEXT = TIME + 2;
export const DATE_TEXT = TIME + 3;
export const ROLE_COUNT = TIME + 4;

/** The flag of a value that is JSON without quotes, and so must be a number or `null`. */
export const IS_JSON_LITERAL = 1 << 24;
/**
 * The flag of a column whose values so far were all empty or too long for an integer id. The scanner does not try to
 * parse its digits, with which a UUID starts at random, and clears the flag at the first short value.
 */
export const HAS_LONG_IDS = 1 << 25;

const JSON_MEMBER = /(\s*[{,]\s*"([^"\\]*)"\s*:\s*)(?:(")(?:[^"\\]|\\.)*"|[^\s"{}[\],]+)/gy;

/**
 * What the ordinary lines of a file look like: their values, and the constant text before, between and after them.
 * That text is a comma in the five-column layout, `","` where all is quoted, and the next key in JSON.
 */
export interface RowShape {
  /** By column, in one word because each further array slows the scanner: its role, two stops and flags, a byte each. */
  columns: Int32Array;
  /**
   * The constant text before value `n` spans `constantStarts[n]..constantStarts[n + 1]`. It comes as pairs: a word of
   * up to four bytes, and how many they are.
   */
  constants: Int32Array;
  constantStarts: Int32Array;
  /** Whether the constant text is single separators only. */
  isPlain: boolean;
  /** Whether any value may be in quotes, as a category with a comma is. */
  allowsQuotes: boolean;
}

interface ShapeColumn {
  role: number;
  /** The constant text before the value and its quote. */
  prefix: string;
  /** Empty where the value has none. A skipped value's quotes depend on its content, so they are not constant. */
  quote: string;
  /** Two bytes that end the value, besides quotes and control characters. One that sorts after a comma must be the second. */
  stops: string;
  isJsonLiteral?: boolean;
}

/** The shape of the lines that are like this well-formed one, if the scanner can read them. */
export function inferShape(line: string, layout: Layout, hasPlainTime: boolean): RowShape | undefined {
  if (layout.format === 'delimited') return inferDelimitedShape(line, layout, hasPlainTime);
  return hasPlainTime ? inferJsonShape(line, layout) : undefined;
}

function inferDelimitedShape(line: string, layout: DelimitedLayout, hasPlainTime: boolean): RowShape | undefined {
  const { separator, width, columns } = layout;
  const cells = [...line.matchAll(new RegExp(`(?<=^|[${separator}])( *)(?:(")(?:[^"]|"")*"|[^${separator}]*)`, 'g'))];
  const roles = assignRoles(width, listFieldEntries(columns), hasPlainTime ? TIME : TIME_TEXT);
  if (cells.length !== width || !roles) return undefined;
  const shapeColumns = cells.map(([, padding, opening = ''], column): ShapeColumn => {
    const quote = roles[column] === SKIPPED ? '' : opening;
    const prefix = (column > 0 ? separator : '') + padding;
    return { role: roles[column], prefix, quote, stops: quote ? '"\\' : getSeparatorStops(separator) };
  });
  const shape = createShape(shapeColumns, '');
  return { ...shape, allowsQuotes: shape.isPlain && !layout.isUnquoted };
}

/** Hive reads DEL differently, so a line with it is left to the plain reader, which counts it as irregular. */
function getSeparatorStops(separator: string): string {
  return separator + (separator <= ',' ? '\x7f' : separator);
}

function inferJsonShape(line: string, { paths }: JsonLayout): RowShape | undefined {
  const members = [...line.matchAll(JSON_MEMBER)];
  const suffix = line.slice(members.reduce((length, [member]) => length + member.length, 0));
  const mapped = listFieldEntries(paths).flatMap(([field, alternatives]) =>
    members.flatMap(([, , key], column): [Field, number][] =>
      alternatives.some((path) => path.length === 1 && path[0] === key) ? [[field, column]] : [],
    ),
  );
  const roles = assignRoles(members.length, mapped, TIME);
  if (!roles || suffix.trim() !== '}') return undefined;
  const shapeColumns = members.map(([, prefix, , opening = ''], column): ShapeColumn => {
    const quote = roles[column] === SKIPPED ? '' : opening;
    return { role: roles[column], prefix, quote, stops: quote ? '"\\' : ',}', isJsonLiteral: !quote };
  });
  return createShape(shapeColumns, suffix);
}

/** Undefined unless fields and columns match one to one, and the time is in one of them. */
function assignRoles(width: number, mapped: [Field, number][], timeRole: number): number[] | undefined {
  const roles = Array<number>(width).fill(SKIPPED);
  for (const [field, column] of mapped) {
    const role = field === 'date' ? DATE_TEXT : (getSlot(field) ?? timeRole);
    if (roles[column] !== SKIPPED || roles.includes(role)) return undefined;
    roles[column] = role;
  }
  return roles.includes(timeRole) ? roles : undefined;
}

function createShape(columns: ShapeColumn[], suffix: string): RowShape {
  const texts = [...columns, { prefix: suffix, quote: '' }].map(
    ({ prefix, quote }, index) => (columns[index - 1]?.quote ?? '') + prefix + quote,
  );
  const constants: number[] = [];
  const constantStarts = new Int32Array(texts.length + 1);
  for (const [index, text] of texts.entries()) {
    const bytes = Buffer.from(`${text}\0\0\0`);
    const length = bytes.length - 3;
    for (let offset = 0; offset < length; offset += 4)
      constants.push(bytes.readInt32LE(offset), Math.min(4, length - offset));
    constantStarts[index + 1] = constants.length;
  }
  return {
    columns: Int32Array.from(columns, packColumn),
    constants: Int32Array.from(constants),
    constantStarts,
    isPlain: texts.every((text, index) => text === (index % columns.length === 0 ? '' : columns[0].stops[0])),
    allowsQuotes: false,
  };
}

function packColumn({ role, stops, isJsonLiteral }: ShapeColumn): number {
  return (
    role |
    (stops.charCodeAt(0) << 8) |
    (stops.charCodeAt(1) << 16) |
    (isJsonLiteral ? IS_JSON_LITERAL : 0) |
    HAS_LONG_IDS
  );
}
