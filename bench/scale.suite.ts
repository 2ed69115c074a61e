import { globSync } from 'node:fs';
import { join } from 'node:path';
import { runScripts } from './duckdb/run-scripts.ts';
import { createPipelineCommand } from './harness/commands.ts';
import { warmPageCache } from './harness/comparison.ts';
import { getCachedInput } from './harness/inputs.ts';
import type { Suite } from './harness/suite.ts';
import { formatBytes, formatCount, formatSeconds } from './harness/table.ts';

type Dimensions = Record<'rows' | 'users' | 'days' | 'products' | 'files', number>;

const GROWTH_FACTOR = 10;

export default {
  title: 'Ten times the rows, users, days, products or files on one machine, each run passing the gate',
  sizes: [2e6],
  async *run({ sizes, measure, isSelected }) {
    const measureRun = async (dimensions: Dimensions) =>
      measure(createPipelineCommand('Millrace', await getScaledLog(dimensions), '--engine', 'local'));
    for (const rows of sizes) {
      const base: Dimensions = { rows, users: rows / 20, days: 365, products: rows / 20, files: 500 };
      const { seconds: baseSeconds } = await measureRun(base);
      for (const [name, count] of Object.entries(base)) {
        const workload = `From ${formatCount(count)} to ${formatCount(count * GROWTH_FACTOR)} ${name}`;
        if (!isSelected(workload)) continue;
        const { seconds, peakMemoryBytes } = await measureRun({ ...base, [name]: count * GROWTH_FACTOR });
        yield {
          Growth: workload,
          Before: formatSeconds(baseSeconds),
          After: formatSeconds(seconds),
          Ratio: `${(seconds / baseSeconds).toFixed(1)}x`,
          Memory: formatBytes(peakMemoryBytes),
        };
      }
    }
  },
} satisfies Suite;

async function getScaledLog(dimensions: Dimensions): Promise<string> {
  const variables = Object.fromEntries(Object.entries(dimensions).map(([name, count]) => [name, String(count)]));
  const directory = await getCachedInput(`synthetic-scaled-${Object.values(dimensions).join('-')}`, (output) =>
    runScripts(['write/scaled'], { ...variables, output }),
  );
  await warmPageCache(globSync(join(directory, '*', '*')));
  return directory;
}
