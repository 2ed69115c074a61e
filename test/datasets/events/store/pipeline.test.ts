// The tests share one output directory, and run in order.
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createDirectory, runMillrace } from '../../../support/cli.ts';
import { readTables } from '../../../support/model/tables.ts';
import { generateShopLog, readRunRecord } from '../../../support/shop.ts';

const formatMetric = (expression) => `import { defineMetric } from 'millrace';

export default defineMetric({
  name: 'spans',
  columns: { user_id: 'text', value: 'count' },
  key: ['user_id'],
  userColumn: 'user_id',
  mapUser: (events, emit, settings) => emit({ value: ${expression} }),
});
`;
const cwd = createDirectory({
  'millrace.yaml': 'input: logs\nmetrics: [spans.ts]\n',
  'spans.ts': formatMetric('events.length'),
  'logs/1.csv': generateShopLog({ days: 8 }),
});
const writeLog = (name, content) => writeFileSync(join(cwd, 'logs', name), content);
const readResult = (directory) =>
  ['', 'metrics'].map((name) => readTables(join(cwd, directory, 'latest', name))).map(sortRows);
const sortRows = (tables) => Object.entries(tables).map(([name, rows]) => [name, rows.toSorted()]);

async function runPipeline(...flags) {
  const { exitCode, stderr } = await runMillrace(['run', '--out', 'out', ...flags], { cwd });
  expect(exitCode, stderr).toBe(0);
  return { stderr, reuse: readRunRecord(cwd, 'out/latest').reuse };
}

async function assertEqualsFullRun() {
  const directory = `full-${crypto.randomUUID()}`;
  expect((await runMillrace(['run', '--out', directory], { cwd })).exitCode).toBe(0);
  expect(readResult('out')).toEqual(readResult(directory));
}

test("a run reads only the new file, says so, and updates a user's metric", async () => {
  expect((await runPipeline()).stderr).toContain(
    'Event store: read every file, because no earlier run has stored any.',
  );
  writeLog('2.csv', generateShopLog({ users: 6, days: 2, firstDay: 7 }));
  expect((await runPipeline()).stderr).toContain('Event store: files reused 1, files read 1, ids recomputed 6.');
  await assertEqualsFullRun();
});

test('a failed gate and a rollback leave the store usable', async () => {
  const manifest = readFileSync(join(cwd, 'out/.state/store/manifest'));
  writeLog('3.csv', '1,1,1,pv,1709251200\n'.concat('1,1,1,unknown,1709251200\n'.repeat(40)));
  expect((await runMillrace(['run', '--out', 'out'], { cwd })).exitCode).toBe(1);
  expect(readFileSync(join(cwd, 'out/.state/store/manifest'))).toEqual(manifest);

  expect((await runMillrace(['runs', 'rollback', '--out', 'out'], { cwd })).exitCode).toBe(0);
  for (const name of ['2.csv', '3.csv']) rmSync(join(cwd, 'logs', name));
  expect((await runPipeline()).reuse).toEqual({ reusedFileCount: 1, readFileCount: 0, foldedIdCount: 6 });
  await assertEqualsFullRun();
});

test("a metric that depends on the run's start is computed for every user in every run", async () => {
  writeFileSync(join(cwd, 'spans.ts'), formatMetric('settings.startedAt'));
  for (let index = 0; index < 2; index++) {
    expect((await runPipeline()).reuse).toEqual({ reusedFileCount: 1, readFileCount: 0 });
    const { startedAt } = readRunRecord(cwd, 'out/latest').settings;
    expect(readTables(join(cwd, 'out/latest/metrics')).spans).toContain(`1,${startedAt}`);
  }
});

test('--full reads every file, and replaces every file of the store', async () => {
  const listFiles = () => new Set(readdirSync(join(cwd, 'out/.state/store')));
  const before = listFiles();
  expect((await runPipeline('--full')).reuse).toMatchObject({ readFileCount: 1, rebuildReason: '--full was given' });
  expect([...listFiles().intersection(before)]).toEqual(['manifest']);
});
