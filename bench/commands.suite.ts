import { globSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { getPackagePath } from '../src/support/package-root.ts';
import { getShopExport } from './harness/inputs.ts';
import type { Measure, Measurement } from './harness/measure.ts';
import type { Suite } from './harness/suite.ts';
import { formatBytes, formatCount, formatSeconds } from './harness/table.ts';

const DAY_COUNT = 90;
const MILLRACE = [process.execPath, getPackagePath('dist/cli/main.mjs')];

export default {
  title: "Other commands on a synthetic shop's output directory, start-up included",
  sizes: [50e3, 5e6],
  async *run({ sizes, measure }) {
    const cellsByCommand = new Map<string, Record<string, string>>();
    for (const rows of sizes) {
      for await (const { name, seconds, peakMemoryBytes } of measureCommands(measure, rows)) {
        const cell = `${formatSeconds(seconds)}, ${formatBytes(peakMemoryBytes)}`;
        cellsByCommand.getOrInsert(name, {})[`${formatCount(rows)} rows`] = cell;
      }
    }
    for (const [name, cells] of cellsByCommand) yield { Command: name, ...cells };
  },
} satisfies Suite;

/** Builds an output directory with two runs, and measures each command on it. Each command's output is checked. */
async function* measureCommands(measure: Measure, rows: number): AsyncGenerator<Measurement> {
  const shop = await getShopExport(rows, DAY_COUNT);
  const files = globSync(join(shop, 'events', '*')).sort();
  const flags = ['--engine', 'local', '--config', join(shop, 'millrace.yaml')];
  const { outputPath: outputDirectory } = await measure({
    name: 'The first run',
    getArguments: (path) => [...MILLRACE, 'run', ...files.slice(0, -1), ...flags, '--out', path],
    runsOnce: true,
  });
  // `measure` would reuse the result of an equal command line, so the name is put in the environment.
  const measureCommand = (name: string, getArguments: (path: string) => string[], runsOnce = false) =>
    measure({ name, getArguments, env: { MILLRACE_BENCH_RUN: name }, runsOnce });
  const measureOnOutput = (name: string, getArguments: (path: string) => string[], runsOnce = false) =>
    measureCommand(name, (path) => [...MILLRACE, ...getArguments(path), ...flags, '--out', outputDirectory], runsOnce);
  const getLatestPath = (file: string) => join(outputDirectory, 'latest', file);

  yield measureCommand('Node, doing nothing', () => [process.execPath, '--eval', '']);
  yield expectStdout(await measureCommand('`--version`', () => [...MILLRACE, '--version']), /^\d+\.\d+/);
  yield expectStdout(await measureCommand('`--help`', () => [...MILLRACE, '--help']), 'millrace run');
  const init = await measureCommand('`init`', (path) => [...MILLRACE, 'init', join(shop, 'events'), '--config', path]);
  yield expectStdout(init, 'buy: purchase');

  await measureOnOutput('The second run', () => ['run', ...files], true);
  yield expectStdout(await measureOnOutput('`runs`', () => ['runs']), 'latest');
  yield expectStdout(await measureOnOutput('`runs diff`', () => ['runs', 'diff']), files.at(-1) as string);
  const report = await measureCommand('The report, written again', () => [
    process.execPath,
    getPackagePath('bench/commands/write-report.ts'),
    getLatestPath(''),
  ]);
  yield { ...report, seconds: Number(readStdout(report)) };

  for (const table of ['daily', 'users']) {
    const query = `select sum(buy) as buys from ${table}`;
    const peer = await measureCommand(`DuckDB, a sum over \`${table}\``, () => [
      process.execPath,
      getPackagePath('bench/duckdb/query.ts'),
      getLatestPath(`${table}.csv`),
      query,
    ]);
    yield expectStdout(
      await measureOnOutput(`\`sql\`, a sum over \`${table}\``, () => ['sql', query]),
      readStdout(peer),
    );
    yield peer;
  }
  const users = readFileSync(getLatestPath('users.csv'), 'utf8');
  yield expectStdout(await measureOnOutput('`sql`, all of `users` as CSV', () => ['sql', 'from users']), users);
  const keptCount = JSON.parse(readFileSync(getLatestPath('run.json'), 'utf8')).rows.kept;
  const countEvents = () => ['sql', 'select count(*) from events'];
  yield expectStdout(await measureOnOutput('`sql`, first query of `events`', countEvents, true), `\n${keptCount}\n`);
  yield expectStdout(await measureOnOutput('`sql`, later query of `events`', countEvents), `\n${keptCount}\n`);
  const copyEvents = (path: string) => ['sql', 'from events', '--format', 'parquet', '--output', path];
  const copy = await measureOnOutput('`sql`, all of `events` as Parquet', copyEvents);
  if (statSync(copy.outputPath).size < keptCount) throw new Error(`${copy.outputPath} is too small for its rows.`);
  yield copy;

  for (const format of ['parquet', 'xlsx']) {
    const getArguments = (path: string) => ['export', '--format', format, '--output', path];
    yield expectStdout(await measureOnOutput(`\`export --format ${format}\``, getArguments), 'Exported 18 tables');
  }

  const [buyer] = readFileSync(getLatestPath('customers.csv'), 'utf8').split('\n')[1].split(',');
  const erase = await measureOnOutput('`erase`, one buyer', () => ['erase', buyer], true);
  if (readFileSync(getLatestPath('users.csv'), 'utf8').includes(`\n${buyer},`)) throw new Error(`${buyer} remains.`);
  yield erase;
}

function readStdout({ stdoutFile }: Measurement): string {
  return readFileSync(stdoutFile, 'utf8');
}

function expectStdout(measurement: Measurement, expected: string | RegExp): Measurement {
  const stdout = readStdout(measurement);
  if (typeof expected === 'string' ? stdout.includes(expected) : expected.test(stdout)) return measurement;
  throw new Error(`${measurement.name} did not print ${String(expected).slice(0, 200)}`);
}
