import { expect, test } from 'vitest';
import { changeInput, completeRun, expectPublishedAndCleanedUp, injectFault } from './cluster-faults.ts';

const FLAGS = ['--skip', 'hive,dbt'];

test('a killed NodeManager is named, and a run after it and a killed driver needs no manual cleanup', async () => {
  changeInput();
  expect((await injectFault('driver', 'jobs', 3, FLAGS)).signal).toBe('SIGKILL');
  expect(await injectFault('nodemanager', 'jobs', 3, FLAGS)).toMatchObject({
    exitCode: 3,
    stderr: expect.stringContaining('The nodemanager stopped during the run'),
  });
  await completeRun(FLAGS);
  await expectPublishedAndCleanedUp();
});
