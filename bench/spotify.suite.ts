import { globSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import prettyBytes from 'pretty-bytes';
import { createSyntheticPage } from '../src/datasets/spotify/synthetic.ts';
import { getPackagePath } from '../src/support/package-root.ts';
import { assertEqualLines } from './harness/assertions.ts';
import { getCachedInput } from './harness/inputs.ts';
import type { Measure } from './harness/measure.ts';
import type { Row, Suite } from './harness/suite.ts';
import { createComparisonRow } from './harness/table.ts';

/** Sizes are counted in rows of the event log, where 20M rows correspond to 1 GB. */
const BYTES_PER_ROW = 50;
const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
/** A search in one market lists no countries. Most other responses list some 185 for each track and album. */
const INPUTS = {
  'one market': undefined,
  'with country lists': LETTERS.flatMap((first) => LETTERS.map((second) => first + second)).slice(0, 185),
};

const PIPE = 'node "$2/mapper.mjs" < "$1" | LC_ALL=C sort | node "$2/reducer.mjs"';
const ONE_CORE = ['taskset', '--cpu-list', '0'];

export default {
  title: 'Flattening Spotify responses',
  sizes: [20e6],
  async *run({ sizes, measure }) {
    for (const bytes of sizes.map((rows) => rows * BYTES_PER_ROW)) {
      for (const [name, markets] of Object.entries(INPUTS)) {
        const write = (path: string) => writeFile(path, generateResponses(bytes, markets));
        const input = await getCachedInput(`spotify-${bytes}-${markets?.length ?? 0}.jsonl`, write);
        yield await compareDuckDb(`${prettyBytes(bytes)}, ${name}, all cores`, input, measure);
        yield await compareJq(`${prettyBytes(bytes)}, ${name}, a shell pipe on one core`, input, measure);
      }
    }
  },
} satisfies Suite;

async function compareDuckDb(workload: string, input: string, measure: Measure): Promise<Row> {
  const job = ['job', 'run', 'spotify_flatten', '--engine', 'local', '--input', input];
  const millrace = await measure({
    name: 'Millrace',
    getArguments: (outputPath) => [
      process.execPath,
      getPackagePath('dist/cli/main.mjs'),
      ...job,
      '--output',
      outputPath,
    ],
  });
  const baseline = await measure({
    name: 'DuckDB',
    getArguments: (outputPath) => [process.execPath, getPackagePath('bench/spotify/duckdb.ts'), input, outputPath],
  });
  const parts = globSync('part-*', { cwd: millrace.outputPath }).map((part) => join(millrace.outputPath, part));
  await assertEqualLines(parts, [baseline.outputPath]);
  return createComparisonRow(workload, millrace, baseline);
}

async function compareJq(workload: string, input: string, measure: Measure): Promise<Row> {
  const [bundle, filter] = [getPackagePath('dist/jobs/spotify_flatten'), getPackagePath('bench/spotify/flatten.jq')];
  const millrace = await measure({
    name: 'Millrace',
    getArguments: () => [...ONE_CORE, 'bash', '-o', 'pipefail', '-c', PIPE, 'pipe', input, bundle],
  });
  const baseline = await measure({ name: 'jq', getArguments: () => [...ONE_CORE, 'jq', '-c', '-f', filter, input] });
  await assertEqualLines([millrace.stdoutFile], [baseline.stdoutFile]);
  return createComparisonRow(workload, millrace, baseline);
}

/** Track ids are unique, so every track passes through the shuffle. */
function* generateResponses(bytes: number, markets: string[] | undefined): Generator<string> {
  for (let offset = 0, written = 0; written < bytes; offset += 10) {
    const tracks = createSyntheticPage({ seed: 0, day: 0, offset, total: offset + 10, markets });
    const line = `${JSON.stringify({ tracks })}\n`;
    written += Buffer.byteLength(line);
    yield line;
  }
}
