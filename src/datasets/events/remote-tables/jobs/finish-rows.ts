import { mergeEntries } from '../../../../events/metrics/entry-files.ts';
import type { UserRowMetric } from '../../../../events/metrics/metric.ts';
import { createPlaceholderResolver } from '../../../../events/metrics/user-rows.ts';
import type { EventSettings } from '../../../../events/model.ts';
import { LineBuffer } from '../../../../formats/bytes/line-buffer.ts';
import { CsvParser } from '../../../../formats/csv/parser.ts';
import type { Mapper, Task } from '../../../../mapreduce/step.ts';
import { listColumnNames } from '../../../../tables/lookup.ts';
import { formatRow } from '../rows.ts';
import { TableSummarizer } from '../summary.ts';
import { createTableJob, loadMetricsByFile, readOptions, writeResult } from '../task.ts';

export interface FinishOptions {
  /** The path that the table's CSV file would have in a run's directory. */
  file: string;
  settings: EventSettings;
  unattributed: [day: number, sums: number[]][];
}

const metrics = await loadMetricsByFile();

/**
 * Resolves the placeholders in the tasks' per-user rows, such as the RFM scores, with the metric's own finishing step.
 * The side file `entries` has the metric's entries. A quoted cell may span lines, so it reads whole files.
 * Each task's result is a `TableSummary`.
 */
export default createTableJob('finish_rows', { mapper: createMapper, wholeFiles: true });

function createMapper(task: Task): Mapper {
  const { file, settings, unattributed } = readOptions<FinishOptions>(task);
  const metric = metrics[file] as UserRowMetric;
  const columns = listColumnNames(metric);
  const entries = mergeEntries({ entryFiles: [task.sideFile('entries')] });
  const [parser, summarizer] = [new CsvParser(), new TableSummarizer(file)];

  function convertRows(csvLines: Uint8Array): void {
    let lines = '';
    for (parser.push(Buffer.from(csvLines)); parser.nextRow(); ) {
      const cells = parser.getCells();
      summarizer.addRow((column) => cells[columns.indexOf(column)]);
      lines += formatRow(columns, cells);
    }
    if (lines) task.write(lines);
  }

  const getCells = metric.finish({ settings, entries, unattributed: new Map(unattributed) });
  const resolve = createPlaceholderResolver(getCells, new LineBuffer(convertRows));
  return {
    map: ({ bytes }) => resolve(bytes),
    finish() {
      if (parser.incompleteRowBytes > 0) throw new Error(`A row of ${file} ends inside a quoted CSV cell.`);
      writeResult(task, summarizer.summary);
    },
  };
}
