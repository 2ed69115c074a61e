import { deepEqual } from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { EventTableReader, sumBehaviorCounts } from '../src/datasets/events/table-reader.ts';
import type { Hadoop } from '../src/engines/hadoop/hadoop.ts';
import { getVerifierDirectory } from '../src/pipeline/runs/layout.ts';
import { sumBy } from '../src/support/sum.ts';
import { getSyntheticLog } from './harness/inputs.ts';
import type { Row, Suite } from './harness/suite.ts';
import { formatCount, formatSeconds } from './harness/table.ts';
import { createEmptyUploadCache, measurePython, measureUntilGate, openWarmCluster } from './harness/yarn.ts';
import { getVerifierCluster, openRawEventsSession } from './hive/session.ts';

/** Above this size only Millrace is measured, since its baselines would take most of an hour. */
const MAX_ROWS_WITH_BASELINES = 20e6;

export default {
  title: 'A cluster run with both verifiers',
  sizes: [20e6, 100e6],
  async *run({ sizes, measure }) {
    getVerifierCluster();
    await using hadoop = await openWarmCluster();
    for (const rows of sizes) {
      const [log, size] = [await getSyntheticLog({ rows }), `${formatCount(rows)} rows`];
      await using uploadCache = await createEmptyUploadCache(hadoop);
      const { seconds, directory, stages } = await measureUntilGate(
        measure,
        'With both verifiers',
        log,
        '--config',
        uploadCache.config,
      );
      const dwd = await readDwdSeconds(directory);
      const [runLabel, dwdLabel] = [`Upload, jobs, Hive, Spark and gate, ${size}`, `Hive's DWD build, ${size}`];
      if (rows > MAX_ROWS_WITH_BASELINES) {
        yield createRow(runLabel, seconds);
        yield createRow(dwdLabel, dwd);
      } else {
        const python = [
          await measurePython(measure, hadoop, 'daily_metrics', log),
          await measurePython(measure, hadoop, 'user_agg', log),
        ];
        yield createRow(runLabel, seconds, ['The two Python jobs', sumBy(python, (job) => job.seconds)]);
        yield createRow(dwdLabel, dwd, ['The untuned statement', await measureUntunedDwd(hadoop, log, directory)]);
      }
      for (const stage of stages) yield createRow(`Stage \`${stage.name}\`, ${size}`, stage.seconds ?? 0);
    }
  },
} satisfies Suite;

/** Sums the durations in Hive's log of the statements up to DWD. The first of them waits for Tez to start. */
async function readDwdSeconds(directory: string): Promise<number> {
  const log = await readFile(join(directory, 'logs/hive.log'), 'utf8');
  const times = log.matchAll(
    /insert (?:overwrite|into) table (?:dim_clock|new_parsed_rows|dwd_events)\b.*?^-- (\d+) ms$/gms,
  );
  return sumBy(times, ([, milliseconds]) => Number(milliseconds)) / 1000;
}

async function measureUntunedDwd(hadoop: Hadoop, log: string, directory: string): Promise<number> {
  const [path] = await hadoop.ingest([log]);
  await using hive = await openRawEventsSession(path);
  const start = performance.now();
  await hive.queryRows('untuned_dwd.sql');
  const seconds = (performance.now() - start) / 1000;
  const [, ...days] = await hive.queryRows('untuned_days.sql');
  const tuned = new EventTableReader(getVerifierDirectory(directory, 'hive')).readRows('daily');
  deepEqual(
    days,
    tuned.map((day) => [day.day, String(sumBehaviorCounts(day))]),
  );
  return seconds;
}

function createRow(workload: string, seconds: number, baseline?: [name: string, seconds: number]): Row {
  const millrace = { Workload: workload, Millrace: formatSeconds(seconds) };
  if (!baseline) return millrace;
  const [name, baselineSeconds] = baseline;
  return {
    ...millrace,
    Baseline: name,
    'Baseline time': formatSeconds(baselineSeconds),
    'Speed-up': `${(baselineSeconds / seconds).toFixed(2)}x`,
  };
}
