import type { Emit, Mapper, Reducer, Task } from '../../../../mapreduce/step.ts';
import {
  type Comparison,
  listDifferences,
  MAX_DIFFERENCES,
  type TableLayout,
} from '../../../../pipeline/agreement/compare.ts';
import { BucketWriter, parseRow, splitLines } from '../rows.ts';
import { createTableJob, readOptions, writeResult } from '../task.ts';

export interface CompareOptions extends TableLayout {
  /** The input files of the second engine. */
  verifierFiles: string[];
}

/** Compares two engines' copies of a table cell by cell. Each reducer's result is a `Comparison`. */
export default createTableJob('compare_rows', { mapper: createMapper, reducer: createReducer, binary: true });

/** A shuffled line is the index of its engine, then its cells as a JSON array. A malformed row has no cells. */
function createMapper(task: Task, emit: Emit): Mapper {
  const { header, key, verifierFiles } = readOptions<CompareOptions>(task);
  const writer = new BucketWriter(emit, header, key);
  return {
    map(block) {
      const side = Number(verifierFiles.includes(block.file));
      for (const line of splitLines(block)) {
        const cells = parseRow(header, line) ?? [];
        writer.add(cells, `${side}${JSON.stringify(cells)}\n`);
      }
    },
    finish: () => writer.flush(),
  };
}

function createReducer(task: Task): Reducer {
  const layout = readOptions<CompareOptions>(task);
  const comparison: Comparison = { rows: [0, 0], differences: [] };
  return {
    reduce(_bucket, values) {
      const sides: string[][] = [[], []];
      for (const bytes of values) for (const line of splitLines({ bytes })) sides[Number(line[0])].push(line.slice(1));
      for (const [side, lines] of sides.entries()) comparison.rows[side] += lines.length;
      if (comparison.differences.length >= MAX_DIFFERENCES) return;
      const [left, right] = sides.map((lines) => lines.sort());
      if (left.length === right.length && left.every((line, index) => line === right[index])) return;
      const rows = sides.map((lines) => lines.map((line): string[] => JSON.parse(line)));
      comparison.differences.push(...listDifferences(layout, rows));
    },
    finish: () => writeResult(task, comparison),
  };
}
