import { hash } from 'node:crypto';
import { hashKeyCells } from '../tables/row-keys.ts';

/** Memory holds one checksum for each bucket, and the rows of a few buckets that differ. */
const BUCKETS = 1 << 14;
/** How many differences a comparison describes. */
export const MAX_DIFFERENCES = 5;

type Row = readonly string[];

/** One engine's copy of a table. */
export interface TableCopy {
  engine: string;
  /** The header, then the rows in any order. It is called a second time if the copies differ. */
  read(): Iterable<Row> | AsyncIterable<Row>;
}

/** What two copies of a table share. */
export interface TableLayout {
  engines: readonly string[];
  header: Row;
  key: readonly string[];
}

export interface Comparison {
  /** Each copy's number of rows. */
  rows: [number, number];
  /** The first few, each naming the key, the column and both engines' values. None means that every cell is equal. */
  differences: string[];
}

/** Compares two copies cell by cell, as exact text and in any row order, with one pass over each where they agree. */
export async function compareCopies(copies: [TableCopy, TableCopy], key: readonly string[]): Promise<Comparison> {
  const [left, right] = await Promise.all(copies.map((copy) => summarize(copy, key)));
  const rows: Comparison['rows'] = [left.rows, right.rows];
  const engines = copies.map(({ engine }) => engine);
  if (String(left.header) !== String(right.header)) {
    const headers = [left, right].map(({ header }) => `(${header})`);
    return { rows, differences: [`columns: ${describeValues(engines, headers)}`] };
  }

  const buckets = left.sums.keys().filter((bucket) => left.sums[bucket] !== right.sums[bucket]);
  const candidates = new Set(buckets.take(MAX_DIFFERENCES));
  if (candidates.size === 0) return { rows, differences: [] };
  const sides = await Promise.all(copies.map((copy) => readBuckets(copy, key, candidates)));
  return { rows, differences: listDifferences({ engines, header: left.header, key }, sides) };
}

/** Describes the first few differences between two engines' rows. Each side has all rows of its keys. */
export function listDifferences({ engines, header, key }: TableLayout, sides: readonly (readonly Row[])[]): string[] {
  const formatKey = (row: Row) => key.map((name) => `${name} ${formatCell(row[header.indexOf(name)])}`).join(', ');
  const groups = sides.map((rows) => Map.groupBy(rows, formatKey));
  const names = [...new Set(groups.flatMap((side) => [...side.keys()]))].sort();
  const differences = names.flatMap((name) => {
    const [leftRows, rightRows] = groups.map((side) => side.get(name) ?? []);
    if (leftRows.length !== 1 || rightRows.length !== 1)
      return [`${name}: ${describeValues(engines, [leftRows, rightRows].map(formatRowCount))}`];
    return Array.from({ length: Math.max(leftRows[0].length, rightRows[0].length) }, (_, column) => column)
      .filter((column) => leftRows[0][column] !== rightRows[0][column])
      .map((column) => {
        const cells = [leftRows, rightRows].map(([row]) => formatCell(row[column]));
        return `${name}, column ${header[column]}: ${describeValues(engines, cells)}`;
      });
  });
  return differences.slice(0, MAX_DIFFERENCES);
}

/** Sums the rows' digests in each bucket. A sum is independent of row order, and changes with any cell. */
async function summarize(copy: TableCopy, key: readonly string[]) {
  const sums = new BigUint64Array(BUCKETS);
  let rows = 0;
  const header = await scan(copy, key, (bucket, row) => {
    sums[bucket] += BigInt(`0x${hash('sha256', JSON.stringify(row)).slice(0, 16)}`);
    rows++;
  });
  return { header, sums, rows };
}

async function readBuckets(copy: TableCopy, key: readonly string[], buckets: Set<number>): Promise<Row[]> {
  const rows: Row[] = [];
  await scan(copy, key, (bucket, row) => buckets.has(bucket) && rows.push(row));
  return rows;
}

/** Visits each row with its key's bucket, and returns the header. */
async function scan(copy: TableCopy, key: readonly string[], visit: (bucket: number, row: Row) => void): Promise<Row> {
  let header: Row | undefined;
  let indexes: number[] = [];
  for await (const row of copy.read()) {
    if (header) visit(hashKeyCells(row, indexes) % BUCKETS, row);
    else {
      header = row;
      indexes = key.map((column) => row.indexOf(column));
    }
  }
  if (!header) throw new Error(`${copy.engine}'s table is an empty file, without even a header`);
  return header;
}

function describeValues(engines: readonly string[], values: readonly string[]): string {
  return engines.map((engine, side) => `${engine} has ${values[side]}`).join(', ');
}

function formatCell(cell: string | undefined): string {
  return cell === undefined ? 'nothing' : /^[\w.-]+$/.test(cell) ? cell : JSON.stringify(cell);
}

function formatRowCount({ length }: Row[]): string {
  return length === 0 ? 'no row' : length === 1 ? 'one row' : `${length} rows`;
}
