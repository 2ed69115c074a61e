import { getPackagePath } from '../src/support/package-root.ts';
import { assertEqualLines } from './harness/assertions.ts';
import { getSyntheticLog, MAX_VALID_TIME } from './harness/inputs.ts';
import type { Suite } from './harness/suite.ts';
import { createComparisonRow, formatCount } from './harness/table.ts';

/** Each job, with the number of its columns that the baseline computes too. */
const JOBS = { daily_metrics: 3, user_agg: 5 };

const PIPE = 'cat "$1" | node "$2/mapper.mjs" | LC_ALL=C sort | node "$2/reducer.mjs"';

export default {
  title: 'One job in a shell pipe',
  sizes: [20e6],
  async *run({ sizes, measure }) {
    for (const rows of sizes) {
      const log = await getSyntheticLog({ rows });
      for (const [job, columns] of Object.entries(JOBS)) {
        const millrace = await measure({
          name: 'Millrace',
          getArguments: () => ['bash', '-o', 'pipefail', '-c', PIPE, job, log, getPackagePath('dist/jobs', job)],
        });
        const baseline = await measure({
          name: 'mawk',
          getArguments: () => [
            'mawk',
            '-v',
            `latest=${MAX_VALID_TIME}`,
            '-f',
            getPackagePath(`bench/awk/${job}.awk`),
            log,
          ],
        });
        await assertEqualLines([millrace.stdoutFile], [baseline.stdoutFile], columns);
        yield createComparisonRow(`\`${job}\`, ${formatCount(rows)} rows`, millrace, baseline);
      }
    }
  },
} satisfies Suite;
