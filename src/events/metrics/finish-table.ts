import { closeSync, openSync, writeFileSync } from 'node:fs';
import { COMMA } from '../../formats/bytes/ascii.ts';
import { LineBuffer } from '../../formats/bytes/line-buffer.ts';
import { type Cell, formatCsvCell, formatCsvLine } from '../../formats/csv/format.ts';
import { getWholeFileRange, readFileRange } from '../../mapreduce/blocks/file-range.ts';
import { LineChunker } from '../../mapreduce/blocks/line-chunker.ts';
import { MAX_LINE_BYTES } from '../../mapreduce/step.ts';
import { copyEntries, type EntryFiles, mergeEntries } from './entry-files.ts';
import { compareCells, sortExternally } from './external-sort.ts';
import type { FinishContext, Metric, SumMetric } from './metric.ts';
import { createPlaceholderResolver } from './user-rows.ts';

/** What the tasks wrote for one metric. */
export interface MetricParts extends Omit<FinishContext, 'entries'>, EntryFiles {
  /** Files of a `UserRowWriter`. */
  rowFiles: string[];
  /** Where to write the entries once they are added up. */
  mergedFile?: string;
  /** A directory for sorting the rows. */
  scratch: string;
}

/** Adds up the tasks' entries, and writes the metric's table to `file` as CSV, in bounded memory. */
export async function finishTable(metric: Metric, parts: MetricParts, file: string): Promise<void> {
  using cleanUp = new DisposableStack();
  const descriptor = cleanUp.adopt(openSync(file, 'w'), closeSync);
  const output = new LineBuffer((lines) => writeFileSync(descriptor, lines));
  const merged = parts.mergedFile ? copyEntries(mergeEntries(parts), parts.mergedFile) : mergeEntries(parts);
  cleanUp.defer(() => merged.return());
  // It has no `return`, so a metric cannot close `merged`.
  const entries = Iterator.from({ next: () => merged.next() });
  output.text(formatCsvLine(Object.keys(metric.columns)));
  if ('userRows' in metric) {
    const resolve = createPlaceholderResolver(metric.finish({ ...parts, entries }), output);
    // An id may fill a whole input line, and double in size where it is quoted.
    const chunker = new LineChunker(({ bytes }) => resolve(bytes), 4 * MAX_LINE_BYTES);
    for (const part of parts.rowFiles) await readFileRange(getWholeFileRange(part), chunker);
  } else {
    for (const row of orderRows(metric, metric.finish({ ...parts, entries }), parts.scratch)) writeRow(output, row);
  }
  output.flush();
  if (parts.mergedFile) merged.forEach(() => {});
}

/** Counts are written as digits, which spares a string for each. */
function writeRow(output: LineBuffer, row: Cell[]): void {
  output.text(formatCsvCell(row[0]));
  for (let index = 1; index < row.length; index++) {
    const cell = row[index];
    if (typeof cell === 'number' && cell >>> 0 === cell) output.integer(COMMA, cell);
    else output.text(`,${formatCsvCell(cell)}`);
  }
  output.endLine();
}

function orderRows({ order, columns }: SumMetric, rows: Iterable<Cell[]>, directory: string): Iterable<Cell[]> {
  if (typeof order !== 'object') return rows;
  const indexes = order.map((name) => Object.keys(columns).indexOf(name.replace(/^-/, '')));
  const signs = order.map((name) => (name.startsWith('-') ? -1 : 1));
  const compare = (a: Cell[], b: Cell[]): number => {
    let difference = 0;
    for (let part = 0; difference === 0 && part < indexes.length; part++)
      difference = signs[part] * compareCells(a[indexes[part]] as number, b[indexes[part]] as number);
    return difference;
  };
  return sortExternally(rows, { compare, countCells: (row) => row.length + 2, directory });
}
