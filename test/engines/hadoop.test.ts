import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { configSchema } from '../../src/cli/config.ts';
import { chooseEngine, findTarget } from '../../src/engines/hadoop/engine.ts';
import { openHadoop } from '../../src/engines/hadoop/open.ts';
import { getSchemaSuffix } from '../../src/engines/hadoop/schema-suffix.ts';
import { createSessionId, isAbandoned } from '../../src/engines/hadoop/sessions.ts';
import { getPackagePath } from '../../src/support/package-root.ts';
import { createDirectory, isolatedEnv } from '../support/cli.ts';

const config = (settings = {}) => v.parse(configSchema, settings);
const setEnv = (env) => {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
};
beforeEach(() => setEnv(isolatedEnv));
afterEach(() => vi.unstubAllEnvs());

test('the engine is local until a cluster is configured, and HADOOP_HOME alone configures none', () => {
  expect(chooseEngine(undefined, config())).toBe('local');
  expect(chooseEngine(undefined, config({ hadoop: { home: '/opt/hadoop' } }))).toBe('hadoop');
  setEnv({ HADOOP_HOME: '/opt/hadoop' });
  expect(chooseEngine(undefined, config())).toBe('local');
  setEnv({ HADOOP_CONF_DIR: '/etc/hadoop' });
  expect(chooseEngine(undefined, config())).toBe('hadoop');
  expect(chooseEngine(undefined, config({ engine: 'local' }))).toBe('local');
  expect(chooseEngine('local', config({ engine: 'hadoop' }))).toBe('local');
});

test('the managed cluster is used unless both variables name another', () => {
  const home = createDirectory({ 'cluster.json': '{"format": 1, "services": ["namenode", "nodemanager"]}' });
  setEnv({ MILLRACE_HOME: home, HADOOP_HOME: '/opt/hadoop' });
  expect(findTarget(config()).own.home).toBe(home);
  expect(findTarget(config({ hadoop: { home: '/srv/hadoop' } }))).toEqual({ home: '/srv/hadoop' });
  setEnv({ HADOOP_CONF_DIR: '/etc/hadoop' });
  expect(findTarget(config())).toEqual({ home: '/opt/hadoop', confDir: '/etc/hadoop' });
  setEnv({ HADOOP_HOME: join(home, 'software/hadoop'), HADOOP_CONF_DIR: join(home, 'conf/hadoop') });
  expect(findTarget(config()).own.home).toBe(home);
});

test('a home without Hadoop leaves the engine local', () => {
  const home = createDirectory({ 'cluster.json': '{"format": 1, "services": ["postgres", "airflow"]}' });
  setEnv({ MILLRACE_HOME: home, HADOOP_HOME: '', HADOOP_CONF_DIR: '' });
  expect(chooseEngine(undefined, config())).toBe('local');
});

test('a missing cluster is an error that says what to do', async () => {
  await expect(openHadoop(config(), createDirectory())).rejects.toThrow('Run scripts/setup_cluster.sh');
  const home = createDirectory();
  await expect(openHadoop(config({ hadoop: { home } }), createDirectory())).rejects.toThrow(
    `${home}/bin/hadoop does not exist`,
  );
});

test('an output directory has one suffix, by any path and before it exists', () => {
  const directory = createDirectory();
  symlinkSync(directory, join(directory, 'link'));
  const suffix = getSchemaSuffix(join(directory, 'link/out'));
  mkdirSync(join(directory, 'out'));
  expect(suffix).toMatch(/^_[0-9a-f]{10}$/);
  expect(getSchemaSuffix(join(directory, 'out'))).toBe(suffix);
  expect(getSchemaSuffix(join(directory, 'other'))).not.toBe(suffix);
  expect(getSchemaSuffix(getPackagePath('results'))).toBe('');
});

test("a session is abandoned when its process is gone, and another machine's only after a week", () => {
  const [now, lastMonth, noProcess] = [Date.now(), Date.now() - 30 * 86_400_000, 2 ** 22 + 1];
  const foreign = `millrace-000000000000-${noProcess}-00000000`;
  expect(isAbandoned(createSessionId(), now)).toBe(false);
  expect(isAbandoned(createSessionId(noProcess), now)).toBe(true);
  expect([isAbandoned(foreign, now), isAbandoned(foreign, lastMonth)]).toEqual([false, true]);
  expect(isAbandoned('results-ods', lastMonth)).toBe(false);
});
