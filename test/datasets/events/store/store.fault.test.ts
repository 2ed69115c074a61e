import { cpSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openStore } from '../../../../src/datasets/events/store/commit.ts';
import { listParts } from '../../../../src/datasets/events/store/manifest.ts';
import { writeShopExport } from '../../../../src/events/synthetic/shop/export.ts';
import { createDirectory, runMillrace } from '../../../support/cli.ts';
import { readTables } from '../../../support/model/tables.ts';
import { readRunRecord } from '../../../support/shop.ts';
import { checkScenarios, fiveColumnLogs, generateExports } from './scenario.ts';

const PRELOAD = `--import=${new URL('../../../faults/kill-at-change.mjs', import.meta.url)}`;

test('after a kill at any rename or removal, the next run reuses the store and equals a full run', async ({
  annotate,
}) => {
  const cwd = join(createDirectory(), 'shop');
  const { inputDirectory } = await writeShopExport(cwd, { rows: 3000, days: 10 });
  const [outputDirectory, backup] = [join(cwd, 'out'), join(cwd, 'backup')];
  const runPipeline = (flags, env = {}) => runMillrace(['run', ...flags], { cwd, env });
  const earlierFiles = readdirSync(inputDirectory)
    .sort()
    .slice(0, -1)
    .map((name) => join(inputDirectory, name));
  expect((await runPipeline([...earlierFiles, '--out', backup])).exitCode).toBe(0);
  expect((await runPipeline(['--out', 'full'])).exitCode).toBe(0);
  const [earlier, expected] = ['backup', 'full'].map((name) => readTables(join(cwd, name, 'latest')));

  let step = 1;
  for (; ; step++) {
    rmSync(outputDirectory, { recursive: true, force: true });
    cpSync(backup, outputDirectory, { recursive: true, verbatimSymlinks: true });
    const { exitCode, signal } = await runPipeline(['--out', 'out'], { KILL_AT: String(step), NODE_OPTIONS: PRELOAD });
    if (exitCode === 0) break;
    expect(signal).toBe('SIGKILL');
    expect([earlier, expected], `step ${step}`).toContainEqual(readTables(join(outputDirectory, 'latest')));

    const { stderr } = await runPipeline(['--out', 'out', ...(step % 2 === 0 ? ['--resume'] : [])]);
    expect(readTables(join(outputDirectory, 'latest')), `step ${step}: ${stderr}`).toEqual(expected);
    expect(readRunRecord(outputDirectory, 'latest').reuse.reusedFileCount).toBeGreaterThanOrEqual(9);
    const storedCount = readdirSync(join(outputDirectory, '.state/store')).length;
    expect(storedCount, `step ${step}`).toBe(listParts(openStore(outputDirectory)).length + 1);
  }
  expect(step).toBeGreaterThan(30);
  await annotate(`${step - 1} kills`);
});

test.each([
  ['five-column logs', fiveColumnLogs],
  ['exports', generateExports(['csv', 'quotedCsv', 'nested', 'jsonLines'])],
])('after long sequences of changes to %s, an incremental run equals a full run', async (_, logs) => {
  const reuses = await checkScenarios(logs, { seed: 7, numRuns: 12, stepCount: 15 });
  expect(reuses.filter(({ foldedIdCount }) => foldedIdCount > 0).length).toBeGreaterThan(20);
});
