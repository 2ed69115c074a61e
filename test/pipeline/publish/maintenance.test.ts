import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { swapLatest } from '../../../src/pipeline/publish/swap.ts';
import { isOutOfSync, syncTarget } from '../../../src/pipeline/publish/sync-target.ts';
import { listHistory, listRuns } from '../../../src/pipeline/runs/history.ts';
import { pruneRuns, removeStaleRuns } from '../../../src/pipeline/runs/prune.ts';
import { createDirectory } from '../../support/cli.ts';

const id = (day) => `2025010${day}_030000_000`;

/** An output directory with a run for each day, from the first. */
function createOutputDirectory(...runs) {
  const records = runs.map((run, index) => ({
    format: 1,
    id: id(index + 1),
    verdict: 'passed',
    stages: [],
    dataSets: {},
    ...run,
  }));
  return createDirectory({
    '.state/lock': '',
    ...Object.fromEntries(records.map((run) => [`runs/${run.id}/run.json`, JSON.stringify(run)])),
  });
}

const createTarget = () => ({ name: 'lake', sync: vi.fn(), prune: vi.fn(), recordRuns: vi.fn() });

test('a target is updated once, and keeps passed runs, their origins and the newest run', async () => {
  const out = createOutputDirectory(
    { verdict: 'failed' },
    { dataSets: { spotify: { run: id(0) } } },
    { verdict: 'could_not_run' },
  );
  const target = createTarget();
  await swapLatest(out, id(2));
  await syncTarget({ outputDirectory: out }, target);
  await syncTarget({ outputDirectory: out }, target);
  expect(target.sync).toHaveBeenCalledExactlyOnceWith(
    { outputDirectory: out },
    expect.objectContaining({ id: id(2), directory: join(out, 'runs', id(2)) }),
  );
  expect(target.recordRuns).toHaveBeenCalledOnce();
  expect(target.prune).toHaveBeenLastCalledWith({ outputDirectory: out }, new Set([id(0), id(2), id(3)]));
});

test('a target whose update fails prunes nothing, and stays out of sync after a rollback', async () => {
  const out = createOutputDirectory({}, {});
  const target = createTarget();
  await swapLatest(out, id(1));
  await syncTarget({ outputDirectory: out }, target);
  expect(isOutOfSync(out, target)).toBe(false);

  await swapLatest(out, id(2));
  target.sync.mockRejectedValueOnce(new Error('down'));
  await expect(syncTarget({ outputDirectory: out }, target)).rejects.toThrow('down');
  expect(target.prune).toHaveBeenCalledOnce();
  await swapLatest(out, id(1));
  expect(isOutOfSync(out, target)).toBe(true);
  await syncTarget({ outputDirectory: out }, target);
  expect(isOutOfSync(out, target)).toBe(false);
});

test('failed runs evict neither the published run nor the one before it, and pruned runs keep their record', async () => {
  const out = createOutputDirectory({}, {}, { previous: id(1) }, { verdict: 'failed' }, { verdict: 'failed' });
  await swapLatest(out, id(3));
  await pruneRuns(out, 3, id(5));
  expect(listRuns(out).map((run) => run.id)).toEqual([5, 3, 1].map(id));
  expect(listHistory(out).map((run) => run.id)).toEqual([5, 4, 3, 2, 1].map(id));
});

test('the next run closes the record of a killed one', async () => {
  const out = createOutputDirectory({ verdict: 'running', stages: [{ name: 'jobs', status: 'running' }] });
  await removeStaleRuns(out, id(2));
  expect(listRuns(out)).toMatchObject([
    { verdict: 'could_not_run', error: 'The run was killed.', stages: [{ status: 'cancelled' }] },
  ]);
});
