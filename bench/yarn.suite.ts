import { join } from 'node:path';
import { getPackagePath } from '../src/support/package-root.ts';
import { assertEqualLines, assertEqualTables } from './harness/assertions.ts';
import { createPipelineCommand } from './harness/commands.ts';
import { getSyntheticLog } from './harness/inputs.ts';
import type { Suite } from './harness/suite.ts';
import { createComparisonRow, formatCount } from './harness/table.ts';
import {
  createYarnTablesCommand,
  measurePython,
  measureYarnJob,
  openWarmCluster,
  uploadInput,
} from './harness/yarn.ts';
import { getSyntheticText, LINE_BYTES } from './word-count-text.ts';

/** Each job, with the number of its columns that Python computes too. */
const JOBS = [
  ['daily_metrics', 3],
  ['user_agg', 5],
] as const;
/** Sized so that the text has about as many words as the smallest log has rows. */
const WORDS_PER_LINE = 10;

export default {
  title: 'Streaming on YARN, with input and output named as hdfs://',
  sizes: [20e6, 100e6],
  async *run({ sizes, measure }) {
    await using hadoop = await openWarmCluster();
    for (const rows of sizes) {
      const log = await getSyntheticLog({ rows });
      const address = await uploadInput(hadoop, log);
      for (const [job, columns] of JOBS) {
        const millrace = await measureYarnJob(measure, hadoop, job, address);
        const baseline = await measurePython(measure, hadoop, job, log);
        await assertEqualLines([millrace.outputPath], [baseline.outputPath], columns);
        yield createComparisonRow(`\`${job}\`, ${formatCount(rows)} rows`, millrace, baseline);
      }
      const [tables, local] = [
        await measure(createYarnTablesCommand(address)),
        await measure(createPipelineCommand('Millrace', log, '--engine', 'local')),
      ];
      await assertEqualTables(join(tables.outputPath, 'latest'), join(local.outputPath, 'latest'));
      const daily = {
        ...(await measurePython(measure, hadoop, 'daily_metrics', log)),
        name: 'Python, daily count alone',
      };
      yield createComparisonRow(`All eight tables, ${formatCount(rows)} rows`, tables, daily);
    }

    const lines = Math.ceil(Math.min(...sizes) / WORDS_PER_LINE);
    const text = await getSyntheticText(lines * LINE_BYTES);
    const millrace = await measureYarnJob(
      measure,
      hadoop,
      getPackagePath('examples/word-count.ts'),
      await uploadInput(hadoop, text),
    );
    const baseline = await measurePython(measure, hadoop, 'word_count', text);
    await assertEqualLines([millrace.outputPath], [baseline.outputPath]);
    yield createComparisonRow(`Word count, ${formatCount(lines)} lines`, millrace, baseline);
  },
} satisfies Suite;
