import { InputError } from '../../support/errors.ts';
import { LineReader, parseRecords } from '../parse/line-reader.ts';
import type { RowFields } from '../parse/record-fields.ts';
import type { EventRecord } from '../parse/record-paths.ts';
import { applyTransform, type Transform } from '../parse/transform.ts';
import type { Source } from '../sources/source.ts';
import { chooseSource, describeAmbiguity, describeMismatch } from './choose-source.ts';
import { getColumnIndexes, getConstants, getListedMapping, getRecordMapping, isFlatMatch } from './create-layout.ts';
import { type DelimitedTable, guessTable } from './delimited-table.ts';
import { type HeadLine, refuseOtherFormats, splitHead } from './head.ts';
import { type InputColumn, listPartitionColumns, listRecordColumns } from './input-columns.ts';
import type { Layout } from './layout.ts';
import type { SourceMatch } from './match-source.ts';
import { sniffDelimited } from './sniff-delimited.ts';

/** The rows that are read to learn a file's usual event names. */
const SAMPLE_ROWS = 50;

/** The sources that a file may have, under the user's overrides. */
export interface Candidates {
  sources: Record<string, Source>;
  /** The source of a file without a header. */
  headerless: string;
  /** By the path that a source's `transform` names. */
  transforms?: Record<string, Transform>;
}

export interface SniffedFile {
  match: SourceMatch;
  /** False where no line looks like a header or an event. The layout is then that of a file without a header. */
  isRecognized: boolean;
  /** All that the file offers. */
  inputColumns: InputColumn[];
  layout: Layout;
  /** The fields of the first rows. */
  sampleRows: RowFields[];
}

/** A file's first rows, before any source is known. */
export interface FileSample {
  /** Absent for JSON lines. */
  table?: DelimitedTable;
  records: EventRecord[];
}

/** Finds a file's source and layout from its first whole lines. Undefined where they are all blank. */
export function sniffFile(head: Buffer, file: string, candidates: Candidates): SniffedFile | undefined {
  const { sources, headerless, transforms = {} } = candidates;
  const encoding = Object.values(sources).find((source) => source.encoding)?.encoding;
  refuseOtherFormats(head, file, encoding);
  const lines = splitHead(head, encoding);
  if (lines.length === 0) return undefined;
  const partitions = listPartitionColumns(file);
  const markBytes = head.toString('utf8', 0, 3) === '\uFEFF' ? 3 : 0;

  const finish = (match: SourceMatch, columns: InputColumn[], table?: DelimitedTable, isRecognized = true) => {
    const ambiguity = describeAmbiguity(match);
    if (ambiguity) throw new InputError(`${file}: ${ambiguity}`);
    const layout = createLayout(match, columns, table, table?.headerEnd ?? markBytes);
    const dataLines = table?.dataLines ?? lines.map(({ text }) => text);
    const transform = transforms[match.source.transform ?? ''];
    return { match, isRecognized, inputColumns: columns, ...addSample(layout, dataLines, file, transform) };
  };

  // The sources with one transform see the same columns, and those of the user come first.
  let failure: unknown;
  for (const [path, entries] of Map.groupBy(Object.entries(sources), ([, source]) => source.transform)) {
    const group = Object.fromEntries(entries);
    try {
      const jsonRecords = readJsonRecords(lines, file);
      if (path === undefined && !jsonRecords) {
        const fallback = headerless in group ? headerless : entries[0][0];
        const { table, match, isRecognized } = sniffDelimited(lines, file, group, fallback, partitions);
        if (!isRecognized && failure) break;
        return finish(match, [...table.columns, ...partitions], table, isRecognized);
      }
      const { table, records }: FileSample = jsonRecords ? { records: jsonRecords } : readFileSample(lines, file);
      const flatRecords =
        path === undefined ? records : records.flatMap((record) => applyTransform(transforms[path], record, file));
      const columns = [...listRecordColumns(flatRecords), ...partitions];
      const match = chooseSource(group, columns) ?? matchUnseenRecords(group, flatRecords);
      if (match) return finish(match, columns, table);
      throw new InputError(
        `${file}${path === undefined ? '' : `, after ${path}`}: ${describeMismatch(group, columns)}`,
      );
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      failure ??= error;
    }
  }
  throw failure;
}

/** The first rows of a file as records: JSON objects, or delimited rows by their header's names or numbers from 1. */
export function readFileSample(lines: HeadLine[], file: string): FileSample {
  const jsonRecords = readJsonRecords(lines, file);
  if (jsonRecords) return { records: jsonRecords };
  const table = guessTable(lines);
  return { table, records: parseRecords(table.dataLines, table) };
}

/** Undefined unless most lines are JSON objects. */
function readJsonRecords(lines: HeadLine[], file: string): EventRecord[] | undefined {
  if (/^\s*(\[\s*(\{|$)|\{\s*$)/.test(lines[0].text))
    throw new InputError(`${file}: JSON must have one whole object on each line. \`jq -c '.[]'\` converts an array.`);
  const records = parseRecords(lines.map(({ text }) => text).filter((text) => text.includes('{')));
  return records.length * 2 >= lines.length ? records : undefined;
}

/** A transform may drop all of a file's first records. The columns that the user's source names are then taken on trust. */
function matchUnseenRecords(sources: Record<string, Source>, records: EventRecord[]): SourceMatch | undefined {
  const [name, source] = Object.entries(sources)[0];
  if (records.length > 0 || !source.isUserDefined) return undefined;
  const names = Object.values(source.columns).flatMap((spec) => (Array.isArray(spec) ? spec[0] : []));
  return chooseSource(
    { [name]: source },
    [...new Set(names)].map((columnName) => ({ path: columnName.split('.') })),
  );
}

function createLayout(
  match: SourceMatch,
  columns: InputColumn[],
  table: DelimitedTable | undefined,
  dataStart: number,
): Layout {
  const { transform, adapter } = match.source;
  const computed = { ...(transform !== undefined && { hasTransform: true }), ...(adapter && { adapter }) };
  const common = { dataStart, constants: getConstants(match), sampleNames: [], ...computed };
  if (!table) return { format: 'json', ...common, ...getRecordMapping(match, columns) };
  const { separator, width, header, columnNames, isUnquoted } = table;
  const mapping = isFlatMatch(match)
    ? { columns: getColumnIndexes(match) }
    : { columns: {}, ...(transform ? getRecordMapping(match, columns) : getListedMapping(match)) };
  return { format: 'delimited', ...common, separator, width, header, columnNames, isUnquoted, ...mapping };
}

/** The fields of a file's first rows, and its layout with their event names. */
export function addSample(
  layout: Layout,
  dataLines: string[],
  file: string,
  transform?: Transform,
): Pick<SniffedFile, 'layout' | 'sampleRows'> {
  const reader = new LineReader(layout, { file, transform });
  const sampleRows = dataLines.slice(0, SAMPLE_ROWS).flatMap((line) => {
    const rows = reader.read(line);
    return Array.isArray(rows) ? rows : [];
  });
  const names = sampleRows.map(({ values }) => (layout.constants.behavior ?? values.behavior ?? '').toLowerCase());
  const rankedNames = [...Map.groupBy(names, (name) => name).values()]
    .sort((a, b) => b.length - a.length)
    .map(([name]) => name);
  return { sampleRows, layout: { ...layout, sampleNames: [...layout.sampleNames, ...rankedNames] } };
}
