import { join } from 'node:path';
import { EVENT_TABLES } from '../jobs/behavior_tables/tables.ts';
import { getPackagePath } from '../src/support/package-root.ts';
import { compareWithPeers } from './harness/comparison.ts';
import { getShopExport } from './harness/inputs.ts';
import { createShopQuery } from './harness/peers.ts';
import { getRewrittenShopExport } from './harness/rewritten-log.ts';
import type { Suite } from './harness/suite.ts';
import { formatCount } from './harness/table.ts';

/** `format` names the scripts under `shop/write/` and `shop/read/`. A vendor's format has its config in `bench/shop/`. */
const SHAPES = [
  { label: 'CSV', format: 'csv' },
  { label: 'flat Parquet', format: 'parquet' },
  { label: "Segment's gzipped JSON lines", format: 'segment', hasConfig: true },
  { label: "GA4's nested Parquet", format: 'ga4', hasConfig: true },
];

export default {
  title: `All ${EVENT_TABLES.length} tables from a year of a synthetic shop's export`,
  sizes: [5e6],
  async *run({ sizes, measure, isSelected }) {
    for (const rows of sizes) {
      for (const { label, format, hasConfig } of SHAPES) {
        const workload = `${formatCount(rows)} rows, ${label}`;
        if (!isSelected(workload)) continue;
        const directory = await getShopExport(rows);
        const config = hasConfig ? getPackagePath(`bench/shop/${format}.yaml`) : join(directory, 'millrace.yaml');
        yield compareWithPeers(measure, {
          workload,
          input: join(format === 'csv' ? directory : await getRewrittenShopExport(format, rows), '*', '*'),
          flags: ['--config', config],
          query: createShopQuery(format),
          tables: EVENT_TABLES,
        });
      }
    }
  },
} satisfies Suite;
