// npm run bench -- [SUITE...] [--rows N...] [--repeat N] [--only REGEX]
import { mkdtempDisposable, readdir } from 'node:fs/promises';
import { availableParallelism, cpus, totalmem } from 'node:os';
import { join } from 'node:path';
import prettyBytes from 'pretty-bytes';
import yargs from 'yargs';
import { hideBin } from 'yargs/helpers';
import { getErrorMessage } from '../src/support/errors.ts';
import { parseCount } from '../src/support/parse-count.ts';
import { getCacheDirectory } from './harness/inputs.ts';
import { createMeasureFunction } from './harness/measure.ts';
import type { Row, Suite } from './harness/suite.ts';
import { formatMarkdownTable } from './harness/table.ts';

const SUFFIX = '.suite.ts';
const suiteNames = (await readdir(import.meta.dirname))
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));

const flags = await yargs(hideBin(process.argv))
  .scriptName('npm run bench --')
  .usage(`$0 [SUITE...]\n\nSuites: ${suiteNames.join(', ')}. The default is all of them.`)
  .option('rows', { type: 'string', array: true, describe: "Input sizes, such as 20M [default: each suite's own]" })
  .option('repeat', {
    type: 'number',
    default: 3,
    describe: 'Maximum number of runs of a command; the median is reported',
  })
  .option('only', {
    type: 'string',
    default: '',
    describe:
      'In the suites local, wide, shop and incremental: run only the rows whose workload matches this regular expression',
  })
  .check(({ _ }) => _.every((name) => suiteNames.includes(String(name))) || 'No such suite.')
  .strictOptions()
  .version(false)
  .parseAsync();

await using scratch = await mkdtempDisposable(join(await getCacheDirectory(), 'run-'));
const measure = createMeasureFunction(scratch.path, flags.repeat);
const isSelected = (workload: string): boolean => new RegExp(flags.only, 'i').test(workload);
const memory = prettyBytes(totalmem(), { binary: true });
console.log(`${availableParallelism()} cores (${cpus()[0]?.model}), ${memory}, Node ${process.versions.node}`);

for (const name of flags._.length > 0 ? flags._ : suiteNames) {
  const suite: Suite = (await import(`./${name}${SUFFIX}`)).default;
  const rows: Row[] = [];
  try {
    for await (const row of suite.run({ sizes: flags.rows?.map(parseCount) ?? suite.sizes, measure, isSelected }))
      rows.push(row);
  } catch (error) {
    console.error(`The suite ${name} failed: ${getErrorMessage(error)}`);
    process.exitCode = 1;
  }
  if (rows.length > 0) console.log(`\n### ${suite.title}\n\n${formatMarkdownTable(rows)}`);
}
