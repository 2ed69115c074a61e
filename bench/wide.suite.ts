import { mkdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { execa } from 'execa';
import { compareWithPeers } from './harness/comparison.ts';
import { getCachedInput, getSyntheticLog } from './harness/inputs.ts';
import { createLogQuery, type LogOptions } from './harness/peers.ts';
import { getRewrittenLog } from './harness/rewritten-log.ts';
import type { Suite } from './harness/suite.ts';
import { formatCount } from './harness/table.ts';

interface Shape extends LogOptions {
  workload: string;
  flags?: string[];
  getInput(rows: number): Promise<string>;
}

const SMALL_FILE_COUNT = 5000;

const SHAPES: Shape[] = [
  { workload: 'UUID ids', getInput: (rows) => getSyntheticLog({ rows, ids: 'uuid' }), idType: 'uuid' },
  { workload: '19-digit ids', getInput: (rows) => getSyntheticLog({ rows, ids: 'long' }), idType: 'bigint' },
  ...[2e5, 1e7].map(
    (limit): Shape => ({
      workload: `REES46's layout, up to ${formatCount(limit)} products`,
      getInput: (rows) => getRewrittenLog('rees46', rows, '.csv', { product_limit: String(limit) }),
      reader: 'rees46',
      clock: 'utc',
    }),
  ),
  { workload: 'every field quoted', getInput: (rows) => getRewrittenLog('quoted', rows) },
  { workload: 'shuffled', getInput: (rows) => getRewrittenLog('shuffled', rows) },
  { workload: 'a fifth from one user', getInput: (rows) => getSyntheticLog({ rows, crawler: 0.2 }) },
  { workload: `${SMALL_FILE_COUNT.toLocaleString('en')} files`, getInput: getSmallFiles },
  {
    workload: 'a year with clock changes',
    getInput: (rows) => getRewrittenLog('year', rows),
    flags: ['--timezone', 'Europe/Berlin'],
    clock: 'berlin_2024',
  },
  { workload: 'a new user with two events for each row', getInput: (rows) => getRewrittenLog('many_users', rows) },
  { workload: 'JSON lines', getInput: (rows) => getRewrittenLog('json_lines', rows, '.jsonl'), reader: 'json_lines' },
  { workload: 'Parquet', getInput: (rows) => getRewrittenLog('parquet', rows, '.parquet'), reader: 'parquet' },
  { workload: 'gzip', getInput: (rows) => getRewrittenLog('gzip', rows, '.csv.gz') },
];

export default {
  title: 'The whole pipeline on other layouts and formats',
  sizes: [20e6],
  async *run({ sizes, measure, isSelected }) {
    for (const rows of sizes) {
      for (const { workload: label, getInput, flags, ...options } of SHAPES) {
        const workload = `${formatCount(rows)} rows, ${label}`;
        if (!isSelected(workload)) continue;
        yield compareWithPeers(measure, {
          workload,
          input: await getInput(rows),
          flags,
          query: createLogQuery(options),
        });
      }
    }
  },
} satisfies Suite;

async function getSmallFiles(rows: number): Promise<string> {
  const log = await getSyntheticLog({ rows });
  const directory = await getCachedInput(`${basename(log, '.csv')}-split`, async (path) => {
    await mkdir(path);
    await execa('split', [
      `--number=l/${SMALL_FILE_COUNT}`,
      '-d',
      '--additional-suffix=.csv',
      log,
      join(path, 'part-'),
    ]);
  });
  return join(directory, '*.csv');
}
