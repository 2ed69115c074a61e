import { join } from 'node:path';
import { execa } from 'execa';
import { getPackagePath } from '../src/support/package-root.ts';
import { assertEqualLines } from './harness/assertions.ts';
import { getCachedInput } from './harness/inputs.ts';
import type { Suite } from './harness/suite.ts';
import { createComparisonRow, formatCount } from './harness/table.ts';
import { getSyntheticText, LINE_BYTES } from './word-count-text.ts';

const MRJOB_VERSION = '0.7.4';

export default {
  title: "A user's word count on this machine",
  sizes: [500e3],
  async *run({ sizes, measure }) {
    const python = join(await getMrjobEnvironment(), 'bin/python');
    for (const rows of sizes) {
      const text = await getSyntheticText(rows * LINE_BYTES);
      const job = ['job', 'run', getPackagePath('examples/word-count.ts'), '--engine', 'local', '--input', text];
      const millrace = await measure({
        name: 'Millrace',
        getArguments: () => [process.execPath, getPackagePath('dist/cli/main.mjs'), ...job],
      });
      const baseline = await measure({
        name: `mrjob ${MRJOB_VERSION}, local runner`,
        getArguments: () => [
          python,
          getPackagePath('bench/word-count/mrjob_word_count.py'),
          '--runner',
          'local',
          '--no-conf',
          '--no-bootstrap-mrjob',
          text,
        ],
      });
      await assertEqualLines([millrace.stdoutFile], [baseline.stdoutFile]);
      yield createComparisonRow(`Word count, ${formatCount(rows)} lines`, millrace, baseline);
    }
  },
} satisfies Suite;

/** Installs mrjob, which supports Python up to 3.11, with ujson, its fastest JSON codec. */
function getMrjobEnvironment(): Promise<string> {
  return getCachedInput(`mrjob-${MRJOB_VERSION}`, async (directory) => {
    await execa('python3.11', ['-m', 'venv', directory]).catch(() => {
      throw new Error('mrjob needs Python 3.11: put python3.11 on PATH.');
    });
    await execa(join(directory, 'bin/python'), ['-m', 'pip', 'install', `mrjob==${MRJOB_VERSION}`, 'ujson']);
  });
}
