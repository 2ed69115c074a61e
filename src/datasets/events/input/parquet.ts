import type { DuckDBConnection } from '@duckdb/node-api';
import { chooseSource, describeAmbiguity, describeMismatch } from '../../../events/layout/choose-source.ts';
import { getConstants, getListedMapping, isFlatMatch } from '../../../events/layout/create-layout.ts';
import { splitHead } from '../../../events/layout/head.ts';
import { listPartitionColumns } from '../../../events/layout/input-columns.ts';
import { type Layout, LINE_END_SUBSTITUTES } from '../../../events/layout/layout.ts';
import type { SourceMatch } from '../../../events/layout/match-source.ts';
import { addSample, type Candidates, sniffFile } from '../../../events/layout/sniff.ts';
import type { PartState } from '../../../storage/conversion.ts';
import type { FoundFile } from '../../../storage/find-inputs.ts';
import { InputError } from '../../../support/errors.ts';
import { renderSql } from '../../../support/sql-templates.ts';
import { flattenColumns } from './flatten-parquet.ts';
import type { InspectedFile } from './inspected-file.ts';
import { packParquet } from './pack-parquet.ts';
import { listParquetPaths, type ParquetColumn, readParquetColumns, selectColumn } from './parquet-columns.ts';
import { type Connect, openParquetReader, type ParquetReader } from './parquet-reader.ts';
import { readTextHead } from './read-blocks.ts';

const ONE_LINE_TYPES = /^(U?\w*INT(EGER)?|DOUBLE|FLOAT|DECIMAL.*|UUID|DATE|TIMESTAMP[\w ]*)$/;

/**
 * Finds a Parquet file's source, and has DuckDB write a working copy for the mappers: the mapped columns as delimited text
 * or packed lines, or as JSON lines where they cannot be flattened. A transform or an adapter gets all columns.
 * The parts of one file all get the first part's layout, which is never packed.
 */
export function inspectParquet(
  reader: ParquetReader,
  file: FoundFile,
  candidates: Candidates,
  workingCopy: string,
  part?: PartState & { columns?: ParquetColumn[] },
): Promise<InspectedFile | undefined> {
  return reader.withFile(file, async (connect) => {
    const copy = { ...file, path: workingCopy };
    const connection = await connect();
    const columns = part?.columns ?? (await readParquetColumns(connection));
    if (part) part.columns = columns;
    const inputColumns = [...listParquetPaths(columns), ...listPartitionColumns(file.name)];
    const match = chooseSource(candidates.sources, inputColumns);
    if (match?.source.adapter || Object.values(candidates.sources).some((source) => source.transform)) {
      await copyAsJson(connection, columns, workingCopy);
      if (part?.isFirst === false) return undefined;
      const sniffed = sniffFile(await readTextHead(copy), file.name, candidates);
      return sniffed && { ...copy, ...sniffed };
    }
    const problem = match ? describeAmbiguity(match) : describeMismatch(candidates.sources, inputColumns);
    if (!match || problem) throw new InputError(`${file.name}: ${problem}`);
    const layout = await copyMappedColumns(connection, part ? undefined : connect, columns, match, workingCopy);
    if (part?.isFirst === false) return undefined;
    const isPacked = layout.format === 'delimited' && layout.packedNames;
    const lines = isPacked ? [] : splitHead(await readTextHead(copy)).map(({ text }) => text);
    return { ...copy, match, inputColumns, isRecognized: true, ...addSample(layout, lines, file.name) };
  });
}

/** Writes a file's first `maxRows` rows as JSON lines. */
export async function copyFirstRows(file: FoundFile, destination: string, maxRows: number): Promise<void> {
  using reader = await openParquetReader(`${destination}.tmp`, 1);
  await reader.withFile(file, async (connect) => {
    const connection = await connect();
    await copyAsJson(connection, await readParquetColumns(connection), destination, { maxRows });
  });
}

/** Writes the first `maxRows` rows as JSON lines, with only the values on `paths` if they are given. */
async function copyAsJson(
  connection: DuckDBConnection,
  columns: ParquetColumn[],
  destination: string,
  { paths, maxRows }: { paths?: string[][]; maxRows?: number } = {},
) {
  const selected = columns.flatMap((column) => {
    const memberPaths = paths?.filter(([first]) => first === column.name).map((path) => path.slice(1));
    return memberPaths?.length === 0 ? [] : { name: column.name, value: selectColumn(column, memberPaths) };
  });
  await connection.run(renderSql('parquet/to-json', { columns: selected, maxRows }), { destination });
}

/** Packing needs another connection, and is tried only with `connect`. */
async function copyMappedColumns(
  connection: DuckDBConnection,
  connect: Connect | undefined,
  columns: ParquetColumn[],
  match: SourceMatch,
  destination: string,
): Promise<Layout> {
  const common = { dataStart: 0, constants: getConstants(match), sampleNames: [] };
  const isNested = !isFlatMatch(match);
  const { paths, mayHaveSeveralLines } = getListedMapping(match);
  const flat = flattenColumns(columns, match);
  if (!flat) {
    await copyAsJson(connection, columns, destination, { paths: Object.values(paths).flat() as string[][] });
    return { format: 'json', ...common, paths, mayHaveSeveralLines };
  }
  const { extraLines } = flat;
  const selected = flat.columns.map(({ field, type, value }) => {
    // DuckDB formats a timestamp twice as fast without a time zone.
    const isInstant = field === 'time' && type === 'TIMESTAMP WITH TIME ZONE';
    const cell = isInstant ? `make_timestamp(epoch_us(${value})) || 'Z'` : value;
    return { field, type, value: cell, mayBreakLines: !ONE_LINE_TYPES.test(type) };
  });
  const packedNames = connect && !isNested ? await packParquet(connect, selected, destination) : undefined;
  if (!packedNames) {
    const statement = renderSql('parquet/to-csv', { columns: selected, extraLines, substitutes: LINE_END_SUBSTITUTES });
    await connection.run(statement, { destination });
  }
  const columnNames = [...selected.map(({ field }) => field), ...(extraLines ? ['lines'] : [])];
  return {
    format: 'delimited',
    ...common,
    sampleNames: packedNames?.map((name) => name.toLowerCase()) ?? [],
    separator: ',',
    width: columnNames.length,
    columns: Object.fromEntries(selected.map(({ field }, index) => [field, index])),
    columnNames,
    hasSubstitutedLineEnds: true,
    hasDoubledQuotes: true,
    hasExtraLines: Boolean(extraLines),
    mayHaveSeveralLines: isNested ? mayHaveSeveralLines : undefined,
    packedNames,
  };
}
