import { getToolPaths } from '../src/cluster/index.ts';
import { getPackagePath } from '../src/support/package-root.ts';
import { assertEqualLines } from './harness/assertions.ts';
import { getSyntheticLog, MAX_VALID_TIME } from './harness/inputs.ts';
import type { Suite } from './harness/suite.ts';
import { formatCount, formatSeconds } from './harness/table.ts';
import { createYarnJobCommand, measurePython, openWarmCluster } from './harness/yarn.ts';
import { getVerifierCluster } from './hive/session.ts';

const COLUMNS = 3;

export default {
  title: 'Every engine on the same workload: events by day and behaviour, from the raw log',
  sizes: [20e6],
  async *run({ sizes, measure }) {
    const { sparkSubmit } = getToolPaths(getVerifierCluster());
    await using hadoop = await openWarmCluster();
    for (const rows of sizes) {
      const log = await getSyntheticLog({ rows });
      const [path] = await hadoop.ingest([log]);
      const measureScript = (name: string, program: string, file: string, input: string) =>
        measure({ name, getArguments: () => [program, getPackagePath('bench', file), input, MAX_VALID_TIME] });
      const yarnCommand = createYarnJobCommand('daily_metrics', log);
      const getLocalArguments = (outputPath: string) =>
        yarnCommand.getArguments(outputPath).map((argument) => (argument === 'hadoop' ? 'local' : argument));
      const python = await measurePython(measure, hadoop, 'daily_metrics', log);
      const results = [
        await measure({ name: 'Millrace, local', getArguments: getLocalArguments }),
        await measureScript('DuckDB', process.execPath, 'duckdb/daily.ts', log),
        await measure(yarnCommand),
        await measureScript('Hive on Tez', process.execPath, 'hive/daily.ts', path),
        await measureScript('Spark on YARN', sparkSubmit, 'spark/daily.py', path),
        { ...python, stdoutFile: python.outputPath },
      ];
      for (const { name, seconds, stdoutFile } of results) {
        await assertEqualLines([stdoutFile], [python.outputPath], COLUMNS);
        const ratio = `${(python.seconds / seconds).toFixed(1)}x`;
        yield { Engine: name, Rows: formatCount(rows), Time: formatSeconds(seconds), 'Speed-up over Python': ratio };
      }
    }
  },
} satisfies Suite;
