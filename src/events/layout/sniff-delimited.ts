import { InputError } from '../../support/errors.ts';
import type { FieldMap } from '../fields.ts';
import type { Source } from '../sources/source.ts';
import { chooseSource, describeMismatch } from './choose-source.ts';
import {
  checkWidth,
  createTable,
  type DelimitedTable,
  findFixedTable,
  getUsualWidth,
  isColumnName,
  SEPARATORS,
} from './delimited-table.ts';
import type { HeadLine } from './head.ts';
import type { InputColumn } from './input-columns.ts';
import { listColumnSpecs, matchSource, type SourceMatch } from './match-source.ts';
import { splitLine } from './split-line.ts';

const MIN_HEADER_COLUMNS = 3;
const LOOKS_LIKE_TIME = /^-?\d{5}|\d[-/.: ]\d/;
const FIVE_COLUMN_INDEXES: FieldMap<number> = { user: 0, item: 1, category: 2, behavior: 3, time: 4 };

/**
 * Finds the table and its source: the first line that is a known header, or that looks like an event of the source
 * `headerless`, decides. There is no match where no line does.
 */
export function sniffDelimited(
  lines: HeadLine[],
  file: string,
  sources: Record<string, Source>,
  headerless: string,
  partitions: InputColumn[],
): { table: DelimitedTable; match: SourceMatch; isRecognized: boolean } {
  for (const source of Object.values(sources)) {
    const table = findFixedTable(lines, source);
    const match = table && chooseSource(sources, [...table.columns, ...partitions]);
    if (match && LOOKS_LIKE_TIME.test(match.columns.time?.[0].sample ?? ''))
      return { table, match, isRecognized: true };
  }
  const source = numberColumns(sources[headerless]);
  const { behavior, time } = source.columns;
  const minWidth = Math.max(...listColumnSpecs(source).map(([, spec]) => (typeof spec === 'number' ? spec : 0)));
  const matchNumbers = (table: DelimitedTable, isRecognized: boolean) => {
    return { table, match: matchSource(headerless, source, [...table.columns, ...partitions]), isRecognized };
  };
  const refuse = (table: DelimitedTable) =>
    new InputError(`${file}: ${describeMismatch(sources, [...table.columns, ...partitions])}`);

  let unknown: { table: DelimitedTable; lineIndex: number } | undefined;
  for (const [lineIndex, { text }] of lines.entries()) {
    for (const separator of SEPARATORS) {
      const cells = splitLine(text, separator) ?? [];
      if (cells.length < 2) continue;
      const isEvent =
        isEventLike(cells[Number(behavior) - 1], cells[Number(time) - 1], source) && cells.length >= minWidth;
      if (!LOOKS_LIKE_TIME.test(cells[Number(time) - 1] ?? '')) {
        const table = createTable(lines, separator, lineIndex);
        const match = chooseSource(sources, [...table.columns, ...partitions]);
        if (match) return { table: checkWidth(table, file), match, isRecognized: true };
        if (!isEvent && isHeaderLike(cells)) unknown = { table, lineIndex };
      }
      if (!isEvent) continue;
      const table = createTable(lines, separator, undefined, minWidth);
      if (unknown?.table.width !== table.width) return matchNumbers(table, true);
      // Numbered columns say where the fields are, whatever a header calls them.
      if (typeof sources[headerless].columns.time !== 'number') throw refuse(unknown.table);
      return matchNumbers(unknown.table, true);
    }
  }
  if (
    unknown &&
    (unknown.lineIndex === 0 || getUsualWidth(unknown.table.dataLines, unknown.table.separator) === unknown.table.width)
  )
    throw refuse(unknown.table);
  return matchNumbers(createTable([], ',', undefined, minWidth), false);
}

/** The source with the column numbers of its files that have no header. */
function numberColumns(source: Source): Source {
  if (typeof source.columns.time === 'number') return source;
  const indexes = Object.entries(source.headerlessColumns ?? FIVE_COLUMN_INDEXES) as [string, number][];
  return { ...source, columns: Object.fromEntries(indexes.map(([field, index]) => [field, index + 1])) };
}

function isEventLike(name = '', time = '', { behaviors = {} }: Source): boolean {
  return LOOKS_LIKE_TIME.test(time) || Object.hasOwn(behaviors, name.toLowerCase());
}

function isHeaderLike(cells: string[]): boolean {
  return cells.filter((cell) => cell !== '').length >= MIN_HEADER_COLUMNS && cells.every(isColumnName);
}
