import type { Erasure } from '../../../../events/erasure/erasure.ts';
import { parseJsonObject } from '../../../../events/layout/split-line.ts';
import type { Mapper, Task } from '../../../../mapreduce/step.ts';
import { ErasedIdMatcher } from '../../erase/matcher.ts';
import { hasErasedUser, UserRowFilter, type UserTableSchema } from '../../erase/row-filters.ts';
import { splitLines } from '../rows.ts';
import { createTableJob, readOptions, writeResult } from '../task.ts';

export interface EraseOptions {
  erasure: Erasure;
  isUserTable: boolean;
  schema?: UserTableSchema;
}

/** What one task removed. */
export interface EraseResult {
  rowCount: number;
  hasPossibleMatch: boolean;
}

/** Copies a table without the rows of erased people. */
export default createTableJob('erase_rows', { mapper: createMapper });

function createMapper(task: Task): Mapper {
  const { erasure, isUserTable, schema } = readOptions<EraseOptions>(task);
  const matcher = new ErasedIdMatcher(erasure);
  const filter = new UserRowFilter(matcher, schema);
  let rowCount = 0;

  function isRemoved(line: string): boolean {
    const record = parseJsonObject(line);
    // The table of a run that failed the gate may have malformed lines.
    if (!record) return matcher.findIds(line).length > 0;
    const cells = Object.entries(record).map(([column, cell]) => [column, String(cell)] as const);
    return isUserTable ? filter.isRemoved(cells) : hasErasedUser(matcher, cells);
  }

  return {
    map(block) {
      const lines = splitLines(block);
      const keptLines = lines.filter((line) => !isRemoved(line));
      rowCount += lines.length - keptLines.length;
      if (keptLines.length > 0) task.write(`${keptLines.join('\n')}\n`);
    },
    finish: () => writeResult<EraseResult>(task, { rowCount, hasPossibleMatch: filter.hasPossibleMatch }),
  };
}
