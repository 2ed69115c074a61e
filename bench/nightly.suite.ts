import { globSync } from 'node:fs';
import { join } from 'node:path';
import { assertEqualTables } from './harness/assertions.ts';
import { createPipelineCommand } from './harness/commands.ts';
import { getRewrittenLog } from './harness/rewritten-log.ts';
import type { Suite } from './harness/suite.ts';
import { formatCount, formatSeconds } from './harness/table.ts';
import { createEmptyUploadCache, measureUntilGate, openWarmCluster } from './harness/yarn.ts';

export default {
  title: 'A year of daily files on the cluster, through the gate',
  sizes: [5e6],
  async *run({ sizes, measure }) {
    await using hadoop = await openWarmCluster();
    for (const rows of sizes) {
      const days = globSync(join(await getRewrittenLog('daily_files', rows, ''), '*')).sort();
      await using uploadCache = await createEmptyUploadCache(hadoop);
      const scheduledRuns: [workload: string, days: string[], skip: string][] = [
        [`${days.length - 1} days, all new`, days.slice(0, -1), 'hive,dbt'],
        [`${days.length} days, one new`, days, 'hive,dbt'],
        [`${days.length} days, with Hive and Spark`, days, 'dbt'],
      ];
      for (const [workload, inputs, skip] of scheduledRuns) {
        const { seconds, directory } = await measureUntilGate(
          measure,
          workload,
          ...inputs,
          '--config',
          uploadCache.config,
          '--skip',
          skip,
        );
        const local = await measure(createPipelineCommand('Millrace, local', ...inputs, '--engine', 'local'));
        await assertEqualTables(directory, join(local.outputPath, 'latest'));
        yield {
          Run: workload,
          Rows: formatCount(rows),
          Cluster: formatSeconds(seconds),
          Local: formatSeconds(local.seconds),
        };
      }
    }
  },
} satisfies Suite;
