import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { EventSettings } from '../../../../events/model.ts';
import { formatCsvLine } from '../../../../formats/csv/format.ts';
import type { Emit, Mapper, Reducer, Task } from '../../../../mapreduce/step.ts';
import { TableChecks } from '../../../../pipeline/tables/checks.ts';
import type { TableScan } from '../../../../pipeline/tables/scan.ts';
import { getErrorMessage } from '../../../../support/errors.ts';
import { getTableFileName, listColumnNames } from '../../../../tables/lookup.ts';
import { type GroupsJson, TableTotals } from '../../checks/table-totals.ts';
import { computeUserTotals, type UserTotals } from '../../checks/user-totals.ts';
import { BucketWriter, parseRow, splitLines } from '../rows.ts';
import { createTableJob, loadMetricsByFile, readOptions, writeResult } from '../task.ts';

export interface ScanOptions {
  /** The path that the table's CSV file would have in a run's directory. */
  file: string;
  settings: EventSettings;
  /** See `computeUserTotals`. */
  uncountedEvents: number;
}

/** What one reducer found: `users` for that table, `scan` and `groups` for any other, or else `error`. */
export interface PartitionScan {
  users?: UserTotals;
  scan?: TableScan;
  groups?: GroupsJson;
  error?: string;
}

const metrics = await loadMetricsByFile();

/** Partitions a table by key. Each reducer writes its partition as a CSV file, and scans that with the gate's own code. */
export default createTableJob('scan_rows', { mapper: createMapper, reducer: createReducer, binary: true });

function createMapper(task: Task, emit: Emit): Mapper {
  const table = metrics[readOptions<ScanOptions>(task).file];
  const columns = listColumnNames(table);
  const writer = new BucketWriter(emit, columns, table.key);
  // It has one cell too many, so the scan rejects it.
  const malformedRow = ['', ...columns.map(() => '')];
  return {
    map(block) {
      for (const line of splitLines(block)) {
        const cells = parseRow(columns, line) ?? malformedRow;
        writer.add(cells, formatCsvLine(cells));
      }
    },
    finish: () => writer.flush(),
  };
}

function createReducer(task: Task): Reducer {
  const { file, settings, uncountedEvents } = readOptions<ScanOptions>(task);
  const [table, directory] = [metrics[file], task.scratch()];
  const path = join(directory, getTableFileName(table));
  writeFileSync(path, formatCsvLine(listColumnNames(table)));

  function scanPartition(): PartitionScan {
    if (file === 'users.csv') return { users: computeUserTotals(path, directory, uncountedEvents) };
    const tableChecks = new TableChecks({ directory, scratch: directory });
    const totals = new TableTotals(tableChecks, settings);
    return { scan: tableChecks.scan(table), groups: totals.exportGroups(table.name) };
  }

  return {
    reduce: (_bucket, values) => appendFileSync(path, Buffer.concat(Array.from(values, (value) => Buffer.from(value)))),
    finish() {
      try {
        writeResult(task, scanPartition());
      } catch (error) {
        // A failed system call is the task's failure, and says nothing about the table.
        if (error instanceof Error && 'syscall' in error) throw error;
        writeResult<PartitionScan>(task, { error: getErrorMessage(error) });
      }
    },
  };
}
