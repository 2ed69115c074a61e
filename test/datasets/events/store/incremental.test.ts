import { cpSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openStore } from '../../../../src/datasets/events/store/commit.ts';
import { listParts } from '../../../../src/datasets/events/store/manifest.ts';
import { writeShopExport } from '../../../../src/events/synthetic/shop/export.ts';
import { createDirectory } from '../../../support/cli.ts';
import { STARTED_AT } from '../../../support/logs/values.ts';
import { generateShopLog } from '../../../support/shop.ts';
import { createProject } from './project.ts';
import { checkScenarios, fiveColumnLogs, generateExports } from './scenario.ts';

const DAY = 86_400;
const HEADER = 'user_id,anonymous_id,item_id,behavior,ts\n';

async function startProject(files, config = {}) {
  const project = createProject({ config, startedAt: STARTED_AT });
  const write = (name, content) => writeFileSync(join(project.inputDirectory, name), content);
  for (const [name, content] of Object.entries(files)) write(name, content);
  await project.assertEqualsFullRun();
  return Object.assign(project, { write });
}

/** Rows of users that no test changes, so that a test's own files are a small part of the input. */
const formatOtherRows = () =>
  Array.from({ length: 40 }, (_, user) => `other${user},,1,pv,${STARTED_AT - user}\n`).join('');

test.each([
  ['five-column logs', fiveColumnLogs],
  ['CSV exports', generateExports(['csv', 'quotedCsv'])],
  ['JSON exports', generateExports(['nested', 'jsonLines'])],
])('after any changes to %s, an incremental run equals a full run', async (name, logs) => {
  const reuses = await checkScenarios(logs, { seed: name.length, numRuns: 2, stepCount: 8 });
  expect(reuses.filter(({ foldedIdCount }) => foldedIdCount > 0).length).toBeGreaterThan(1);
});

test('a rolling window of daily files folds few users, and keeps few segments and no unused file', async () => {
  const { inputDirectory, config } = await writeShopExport(join(createDirectory(), 'shop'), { rows: 4000, days: 30 });
  const project = createProject({ config, startedAt: Date.UTC(2026, 5, 1) / 1000, partitionCount: 4 });
  const names = readdirSync(inputDirectory).sort();
  const addDay = (name) => cpSync(join(inputDirectory, name), join(project.inputDirectory, name));
  names.slice(0, 16).forEach(addDay);
  await project.assertEqualsFullRun();
  for (const [index, name] of names.slice(16).entries()) {
    addDay(name);
    rmSync(join(project.inputDirectory, names[index]));
    const reuse = await project.assertEqualsFullRun();
    expect(reuse).toEqual({
      reusedFileCount: 15,
      readFileCount: 1,
      foldedIdCount: expect.toSatisfy((count) => count < 120),
    });
    const manifest = openStore(project.outputDirectory);
    expect(manifest.segments.length).toBeLessThan(7);
    expect(manifest.segments.flatMap(({ fileIds }) => fileIds).length).toBeLessThanOrEqual(32);
    expect(readdirSync(join(project.outputDirectory, '.state/store'))).toHaveLength(listParts(manifest).length + 1);
  }
});

test('a device moves to the user of an earlier link, and back when that file goes', async () => {
  const project = await startProject({
    'a.csv': `${HEADER}${formatOtherRows()},d,1,pv,${STARTED_AT - 900}\nanon:e,,1,pv,${STARTED_AT - 900}\n`,
    'b.csv': `${HEADER}late,d,1,cart,${STARTED_AT - 100}\n`,
  });
  project.write('c.csv', `${HEADER}early,d,1,buy,${STARTED_AT - 500}\n`);
  expect(await project.assertEqualsFullRun()).toMatchObject({ readFileCount: 1, foldedIdCount: 3 });
  for (const name of ['c.csv', 'b.csv']) {
    rmSync(join(project.inputDirectory, name));
    expect(await project.assertEqualsFullRun()).toMatchObject({ readFileCount: 0, foldedIdCount: expect.any(Number) });
  }
  // The unlinked device has the id of a stored user.
  project.write('d.csv', `${HEADER},e,1,cart,${STARTED_AT - 100}\n`);
  expect(await project.assertEqualsFullRun()).toMatchObject({ readFileCount: 1, foldedIdCount: 2 });
});

test('an edit that keeps the size and the modification time is read', async () => {
  const project = await startProject({ 'a.csv': generateShopLog(), 'b.csv': '1,1,1,fav,1709251200\n' });
  const path = join(project.inputDirectory, 'b.csv');
  for (const behavior of ['fav', 'buy']) {
    project.write('b.csv', `1,1,1,${behavior},1709251200\n`);
    utimesSync(path, 1e9, 1e9);
    expect(await project.assertEqualsFullRun()).toMatchObject({ reusedFileCount: 1, readFileCount: 1 });
  }
});

test('a file with a time in the future is read again when that time becomes valid, and no sooner', async () => {
  const project = await startProject({
    'a.csv': HEADER + formatOtherRows(),
    'b.csv': `${HEADER}u,,1,pv,${STARTED_AT}\nu,,1,buy,${STARTED_AT + 3 * DAY}\n`,
  });
  const readFileCounts = [];
  for (const seconds of [2 * DAY - 1, 2 * DAY, 3 * DAY]) {
    project.startedAt = STARTED_AT + seconds;
    readFileCounts.push((await project.assertEqualsFullRun()).readFileCount);
  }
  expect(readFileCounts).toEqual([0, 1, 0]);
});

test('a field that appears late in one JSON file counts for as long as that file is input', async () => {
  const formatLines = (count, fields = {}) =>
    Array.from(
      { length: count },
      (_, user) => `${JSON.stringify({ user_id: user, event: 'purchase', ts: STARTED_AT, ...fields })}\n`,
    ).join('');
  const project = await startProject({ 'a.jsonl': formatLines(12_000) });
  project.write('b.jsonl', formatLines(5000) + formatLines(1, { order_id: 'x', amount: 5 }));
  expect((await project.assertEqualsFullRun()).rebuildReason).toMatch(/new file has the field/);
  project.write('c.jsonl', formatLines(3));
  expect(await project.assertEqualsFullRun()).toMatchObject({ reusedFileCount: 2 });
  rmSync(join(project.inputDirectory, 'b.jsonl'));
  expect((await project.assertEqualsFullRun()).rebuildReason).toMatch(/the only one with/);
});

test('damage to any file of the store causes a rebuild, and never a wrong table', async () => {
  const files = { 'a.csv': `${HEADER}${formatOtherRows()}u,d,1,buy,${STARTED_AT}\n` };
  const project = await startProject(files);
  const DAMAGES = [
    (path) => rmSync(path),
    (path) => writeFileSync(path, readFileSync(path).subarray(0, -2)),
    (path) => writeFileSync(path, readFileSync(path).fill('7', statSync(path).size - 9, statSync(path).size - 4)),
  ];
  const selectors = [
    ({ segments }) => segments[0].parts.rows[0].path,
    ({ segments }) => segments[0].parts.edges[0].path,
    ({ totals }) => totals.parts.users_rows[0].path,
    ({ totals }) => totals.parts.daily_entries[0].path,
  ];
  let fileCount = 0;
  for (const damage of DAMAGES) {
    for (const selectPath of [...selectors, () => join(project.outputDirectory, '.state/store/manifest')]) {
      damage(selectPath(openStore(project.outputDirectory)));
      project.write(`${fileCount++}.csv`, `${HEADER}u,d,${fileCount},pv,${STARTED_AT}\n`);
      expect((await project.assertEqualsFullRun()).rebuildReason).toMatch(
        /missing|has changed|checksum|no earlier run/,
      );
    }
  }
});
