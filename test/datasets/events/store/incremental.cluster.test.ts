import { cpSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openStore } from '../../../../src/datasets/events/store/commit.ts';
import { getHdfsStoreDirectory, removeEventStore } from '../../../../src/datasets/events/store/location.ts';
import { writeShopExport } from '../../../../src/events/synthetic/shop/export.ts';
import { createDirectory } from '../../../support/cli.ts';
import { faultTest } from '../../../support/fault-test.ts';
import { listHdfsNames, openTestHadoop } from '../../../support/yarn.ts';
import { createProject } from './project.ts';
import { checkScenarios, generateExports } from './scenario.ts';

test('on YARN the rows are stored in HDFS, and an update equals a full run', async () => {
  await using hadoop = await openTestHadoop();
  const { inputDirectory, config } = await writeShopExport(join(createDirectory(), 'shop'), { rows: 3000, days: 10 });
  const project = createProject({ config, startedAt: Date.UTC(2026, 5, 1) / 1000, hadoop });
  const names = readdirSync(inputDirectory).sort();
  const addDay = (name) => cpSync(join(inputDirectory, name), join(project.inputDirectory, name));
  names.slice(0, -1).forEach(addDay);
  await project.assertEqualsFullRun();

  addDay(names.at(-1));
  rmSync(join(project.inputDirectory, names[0]));
  const reuse = await project.assertEqualsFullRun();
  expect(reuse).toEqual({ reusedFileCount: 8, readFileCount: 1, foldedIdCount: expect.any(Number) });
  const rowParts = openStore(project.outputDirectory).segments.flatMap(({ parts }) => parts.rows);
  expect(rowParts.map(({ path }) => path.split(':')[0])).toEqual(['hdfs', 'hdfs']);
  expect(await listHdfsNames(getHdfsStoreDirectory(hadoop))).toHaveLength(2);
  await removeEventStore({ ...project, hadoop });
  expect(await listHdfsNames(getHdfsStoreDirectory(hadoop))).toEqual([]);
});

faultTest('on YARN, after any changes, an incremental run equals a full run', async () => {
  await using hadoop = await openTestHadoop();
  const reuses = await checkScenarios(generateExports(['csv']), { seed: 1, numRuns: 1, stepCount: 5, hadoop });
  expect(reuses.filter(({ foldedIdCount }) => foldedIdCount > 0).length).toBeGreaterThan(0);
});
