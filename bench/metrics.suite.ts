import { deepStrictEqual } from 'node:assert';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { readCsvRecords } from '../src/formats/csv/file.ts';
import { getPackagePath } from '../src/support/package-root.ts';
import { assertEqualLines } from './harness/assertions.ts';
import { createPipelineCommand } from './harness/commands.ts';
import { warmPageCache } from './harness/comparison.ts';
import { getCacheDirectory, getSyntheticLog } from './harness/inputs.ts';
import type { BenchmarkCommand } from './harness/measure.ts';
import type { Suite } from './harness/suite.ts';
import { createComparisonRow, formatCount } from './harness/table.ts';

export default {
  title: "Users' metrics",
  sizes: [10e6],
  async *run({ sizes, measure }) {
    for (const rows of sizes) {
      const input = await getSyntheticLog({ rows });
      await warmPageCache(input);

      const sessions = await measure(await createMetricCommand('sessions', input));
      const duckDb = await measure({
        name: 'DuckDB',
        getArguments: (output) => [
          ...[process.execPath, getPackagePath('bench/duckdb/job.ts'), 'sessions'],
          ...[`input=${input}`, `output=${output}`],
        ],
      });
      await assertEqualLines([join(sessions.outputPath, 'latest/metrics/sessions.csv')], [duckDb.outputPath]);
      yield createComparisonRow(`A run with sessions as a metric, ${formatCount(rows)} rows`, sessions, duckDb);

      const carts = await measure(await createMetricCommand('daily-carts', input));
      const plain = await measure(createPipelineCommand('The run without it', input, '--engine', 'local'));
      deepStrictEqual(
        await readCarts(join(carts.outputPath, 'latest/metrics/daily_carts.csv')),
        await readCarts(join(plain.outputPath, 'latest/daily.csv')),
      );
      yield createComparisonRow(`A run with a simple metric, ${formatCount(rows)} rows`, carts, plain);
    }
  },
} satisfies Suite;

/** Each measurement has a new output directory, so it includes building the metric. */
async function createMetricCommand(metric: string, input: string): Promise<BenchmarkCommand> {
  const config = join(await getCacheDirectory(), `${metric}.yaml`);
  await writeFile(config, JSON.stringify({ metrics: [getPackagePath(`bench/metrics/${metric}.ts`)] }));
  return createPipelineCommand('Millrace', input, '--engine', 'local', '--config', config);
}

async function readCarts(file: string): Promise<string[][]> {
  const rows = await Array.fromAsync(readCsvRecords(file));
  return rows.filter(({ cart }) => cart !== '0').map(({ day, cart }) => [day, cart]);
}
