import { chmodSync, mkdirSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ensureServiceAccount, getAccount } from '../../src/cluster/access/accounts.ts';
import { assertSocketOwnersVisible, findAccessWarning, getGuardOption } from '../../src/cluster/access/connections.ts';
import { applyHomePermissions, assertHomeReachable } from '../../src/cluster/access/permissions.ts';
import { isRoot } from '../../src/cluster/home.ts';
import { planCluster } from '../../src/cluster/plan.ts';
import { createDirectory } from '../support/cli.ts';
import { createEmptyCluster } from './temporary-home.ts';

const serviceAccount = { uid: 54_000, gid: 54_000 };
const createPlan = (settings, account) => planCluster('/srv/millrace', settings, account);

test('only root, the owner, the service account and the trusted accounts may connect', () => {
  const ownUids = [0, process.getuid()];
  expect(new Set(createPlan({}).allowedUids)).toEqual(new Set(ownUids));
  expect(new Set(createPlan({ trustedAccounts: ['nobody'] }, serviceAccount).allowedUids)).toEqual(
    new Set([...ownUids, serviceAccount.uid, getAccount('nobody').uid]),
  );
  expect(getGuardOption(createPlan({ trustedAccounts: ['all'] }))).toBe('');
  expect(() => createPlan({ trustedAccounts: ['no-such-name'] })).toThrow(/trustedAccounts.*"no-such-name"/);
});

test('a machine that does not list the owners of sockets is refused, with the setting that accepts it', async () => {
  await assertSocketOwnersVisible();
  const directory = createDirectory({ empty: '  sl  local_address rem_address\n' });
  for (const name of ['empty', 'missing']) {
    await expect(assertSocketOwnersVisible(join(directory, name))).rejects.toThrow('cluster.trustedAccounts: [all]');
  }
});

test('only a home that is open without its owner having accepted that gets a warning', () => {
  expect(findAccessWarning({ ...createPlan({}), allowedUids: undefined })).toContain('millrace cluster setup');
  expect(findAccessWarning(createPlan({}))).toBeUndefined();
  expect(findAccessWarning(createPlan({ trustedAccounts: ['all'] }))).toBeUndefined();
});

test('the task runner is set up only with a service account', () => {
  expect(createPlan({}).services).not.toContain('task-runner');
  expect(createPlan({ services: ['scheduler'] }, serviceAccount).services).toContain('task-runner');
});

test('the home is closed to other accounts', () => {
  const cluster = createEmptyCluster();
  chmodSync(cluster.home, 0o755);
  applyHomePermissions(cluster, cluster);
  expect(statSync(cluster.home).mode & 0o007).toBe(0);
});

describe.runIf(isRoot)('for root', () => {
  test("a new service account gets the services' data, and neither the secrets nor a link's target", () => {
    const previous = createEmptyCluster();
    const getPath = (path) => join(previous.home, path);
    for (const name of ['hdfs', 'postgres', 'tmp']) mkdirSync(getPath(`data/${name}`));
    for (const file of ['data/hdfs/block', 'data/postgres/table', 'secrets/key']) writeFileSync(getPath(file), '');
    symlinkSync(getPath('secrets'), getPath('data/tmp/link'));
    applyHomePermissions({ ...previous, serviceAccount }, previous);
    const listUids = (...paths) => paths.map((path) => statSync(getPath(path)).uid);
    expect(listUids('data/hdfs/block', 'data/postgres/table')).toEqual([serviceAccount.uid, serviceAccount.uid]);
    expect(listUids('.', 'conf', 'secrets', 'secrets/key')).toEqual([0, 0, 0, 0]);
  });

  test('a home that the service account cannot reach is refused, unless root runs the services', async () => {
    const cluster = createEmptyCluster();
    await expect(assertHomeReachable({ ...cluster, serviceAccount })).rejects.toThrow('--service-account root');
    await assertHomeReachable({ ...cluster, serviceAccount: ensureServiceAccount('root') });
  });
});
