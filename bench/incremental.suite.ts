import { globSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { EVENT_TABLES } from '../jobs/behavior_tables/tables.ts';
import { assertEqualTables } from './harness/assertions.ts';
import { createPipelineCommand } from './harness/commands.ts';
import { warmPageCache } from './harness/comparison.ts';
import { getShopExport } from './harness/inputs.ts';
import type { Measure, Measurement } from './harness/measure.ts';
import type { Row, Suite } from './harness/suite.ts';
import { formatBytes, formatCount, formatSeconds } from './harness/table.ts';

/** The days after which a growing shop's history is measured. */
const HISTORY_DAYS = [30, 100, 365, 1000];

export default {
  title: "Incremental runs on a synthetic shop's daily files",
  sizes: [20e6],
  async *run({ sizes, measure, isSelected }) {
    for (const rows of sizes) {
      const workloads = [
        { workload: `${formatCount(rows)} rows in 365 days`, exportRows: rows, exportDays: 365, days: 365 },
        ...HISTORY_DAYS.map((days) => ({
          workload: `${days} of 1,000 days with ${formatCount(rows / 2)} rows in all`,
          ...{ exportRows: rows / 2, exportDays: 1000, days },
        })),
      ];
      for (const { workload, exportRows, exportDays, days } of workloads.filter(({ workload }) => isSelected(workload)))
        yield {
          Input: workload,
          ...(await measureLastDay(measure, await getShopExport(exportRows, exportDays), days)),
        };
    }
  },
} satisfies Suite;

/** Times a full run on the first `dayCount` files, and then the run that adds the last of them to the others. */
async function measureLastDay(measure: Measure, directory: string, dayCount: number): Promise<Row> {
  const files = globSync(join(directory, 'events', '*'))
    .sort()
    .slice(0, dayCount);
  const flags = ['--engine', 'local', '--config', join(directory, 'millrace.yaml')];
  await warmPageCache(files);
  const full = await measure({ ...createPipelineCommand('A full run', ...files, ...flags), runsOnce: true });
  const latest = join(full.outputPath, 'latest');
  const expected = await realpath(latest);
  const runAgain = (name: string, inputs: string[]): Promise<Measurement> =>
    measure({
      name,
      getArguments: () => createPipelineCommand(name, ...inputs, ...flags).getArguments(full.outputPath),
      // Equal commands would otherwise be measured once.
      env: { MILLRACE_BENCH_RUN: name },
      runsOnce: true,
    });
  await runAgain('Without the last day', files.slice(0, -1));
  const lastDay = await runAgain('The last day', files);
  await assertEqualTables(latest, expected, EVENT_TABLES);
  const unchanged = await runAgain('Nothing changed', files);
  await assertEqualTables(latest, expected, EVENT_TABLES);
  return {
    'A full run': formatSeconds(full.seconds),
    'The last day': formatSeconds(lastDay.seconds),
    'Its memory': formatBytes(lastDay.peakMemoryBytes),
    'Speed-up': `${(full.seconds / lastDay.seconds).toFixed(1)}x`,
    'Nothing changed': formatSeconds(unchanged.seconds),
  };
}
