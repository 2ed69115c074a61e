import { basename, dirname, extname, join } from 'node:path';
import { execa } from 'execa';
import { getPackagePath } from '../src/support/package-root.ts';
import { assertEqualLines } from './harness/assertions.ts';
import { warmPageCache } from './harness/comparison.ts';
import { getCachedInput, getShopExport, getSyntheticLog } from './harness/inputs.ts';
import type { Measure } from './harness/measure.ts';
import type { Row, Suite } from './harness/suite.ts';
import { createComparisonRow, formatCount } from './harness/table.ts';

/** A job and the DuckDB scripts in `duckdb/jobs/` that do the same work. */
interface Workload {
  title: string;
  job: string;
  scripts: string;
  /** Files or directories, by the name of the scripts' variable. */
  inputs: Record<string, string>;
}

const SHOP_DAYS = 90;

export default {
  title: 'Jobs on the general API',
  sizes: [5e6],
  async *run({ sizes, measure }) {
    for (const rows of sizes) {
      for (const workload of await listWorkloads(rows)) yield await compareJob(measure, workload);
    }
  },
} satisfies Suite;

async function listWorkloads(rows: number): Promise<Workload[]> {
  const events = join(await getShopExport(rows, SHOP_DAYS), 'events');
  const createShopWorkload = (title: string, name: string, otherInputs = {}): Workload => ({
    title: `${title}, ${formatCount(rows)} rows`,
    job: `bench/jobs/${name}.ts`,
    scripts: `read_shop,${name.replaceAll('-', '_')}`,
    inputs: { input: events, ...otherInputs },
  });
  const devices = await getDerivedInput(events, 'devices', 'csv');
  return [
    createShopWorkload('Filter and count by a two-part key', 'count-by-key'),
    createShopWorkload("Each device's first page", 'first-page'),
    createShopWorkload(`Join with ${formatCount(rows / 10)} devices`, 'join-devices', { devices }),
    {
      ...createShopWorkload('Sum over nested JSON lines', 'nested-json'),
      scripts: 'nested_json',
      inputs: { input: await getDerivedInput(events, 'nested_json', 'jsonl') },
    },
    createShopWorkload('Distinct devices per product', 'distinct-devices'),
    createShopWorkload('Deduplicate by event id', 'deduplicate'),
    createShopWorkload('Convert and write prices', 'export-prices'),
    {
      title: `examples/sessions.ts, ${formatCount(2 * rows)} rows`,
      job: 'examples/sessions.ts',
      scripts: 'sessions',
      inputs: { input: await getSyntheticLog({ rows: 2 * rows }) },
    },
  ];
}

async function compareJob(measure: Measure, { title, job, scripts, inputs }: Workload): Promise<Row> {
  const paths = Object.values(inputs);
  for (const path of paths) await warmPageCache(extname(path) ? path : join(path, '*'));
  const millrace = await measure({
    name: 'Millrace',
    getArguments: (outputPath) => [
      ...[process.execPath, getPackagePath('dist/cli/main.mjs'), 'job', 'run', getPackagePath(job)],
      ...['--engine', 'local', '--output', outputPath, '--input', ...paths],
    ],
  });
  const baseline = await measure({
    name: 'DuckDB',
    getArguments: (output) => getDuckDbArguments(scripts, { ...inputs, output }),
  });
  await assertEqualLines([join(millrace.outputPath, 'part-00000')], [baseline.outputPath]);
  return createComparisonRow(title, millrace, baseline);
}

/** Returns the file that `duckdb/jobs/write_NAME.sql` derives from a shop's events. */
function getDerivedInput(events: string, name: string, extension: string): Promise<string> {
  return getCachedInput(`${name}-${basename(dirname(events))}.${extension}`, async (output) => {
    const [command, ...args] = getDuckDbArguments(`read_shop,write_${name}`, { input: events, output });
    await execa(command, args);
  });
}

function getDuckDbArguments(scripts: string, variables: Record<string, string>): string[] {
  const assignments = Object.entries(variables).map(([name, value]) => `${name}=${value}`);
  return [process.execPath, getPackagePath('bench/duckdb/job.ts'), scripts, ...assignments];
}
