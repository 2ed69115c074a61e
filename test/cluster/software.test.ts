import { existsSync, mkdirSync, readdirSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { installSoftware } from '../../src/cluster/software/installer.ts';
import { defineCondaPackage, defineJdk } from '../../src/cluster/software/machine.ts';
import { createDirectory } from '../support/cli.ts';
import { createEmptyCluster } from './temporary-home.ts';

const install = (cluster, ...software) => installSoftware(cluster, software, () => {});
const defineScriptedSoftware = (script, version = '1') => ({
  name: 'tool',
  version,
  install: vi.fn(async (directory, { run }) => {
    mkdirSync(directory);
    await run('sh', ['-c', script], { cwd: directory });
  }),
});

afterEach(() => vi.unstubAllEnvs());

test('a failed installation reports its error, and is repeated in an empty directory', async () => {
  const cluster = createEmptyCluster();
  await expect(install(cluster, defineScriptedSoftware('touch half; echo no route >&2; exit 7'))).rejects.toThrow(
    /status 7.*no route/s,
  );
  await install(cluster, defineScriptedSoftware('touch whole'));
  expect(readdirSync(join(cluster.home, 'software/tool'))).toEqual(['whole']);
});

test('an installer that fails once is retried in an empty directory', async () => {
  const cluster = createEmptyCluster();
  await install(
    cluster,
    defineScriptedSoftware('if [ -e ../tried ]; then touch whole; else touch half ../tried; exit 1; fi'),
  );
  expect(readdirSync(join(cluster.home, 'software/tool'))).toEqual(['whole']);
});

test('software is installed once, and again for a new version', async () => {
  const cluster = createEmptyCluster();
  const tool = defineScriptedSoftware('touch one');
  await install(cluster, tool, tool);
  await install(cluster, tool);
  expect(tool.install).toHaveBeenCalledOnce();
  await install(cluster, defineScriptedSoftware('touch two', '2'));
  expect(readdirSync(join(cluster.home, 'software/tool'))).toEqual(['two']);
});

test('the machine’s JDK is used where it has the right version, and survives a reinstallation', async () => {
  const cluster = createEmptyCluster();
  const systemJdk = createDirectory({ 'bin/javac': '', release: 'JAVA_VERSION="99.0.1"\n' });
  vi.stubEnv('JAVA_HOME', systemJdk);
  await install(cluster, defineJdk(99));
  await install(cluster, { ...defineJdk(99), version: 'next' });
  expect(readlinkSync(join(cluster.home, 'software/java99'))).toBe(systemJdk);
  expect(existsSync(join(systemJdk, 'release'))).toBe(true);
});

test.each([
  [defineJdk(98), 'openjdk=98'],
  [defineCondaPackage('postgresql', '18'), 'postgresql=18'],
])('the error for missing software names it and the remedy (%#)', async (software, spec) => {
  vi.stubEnv('PATH', createDirectory());
  await expect(install(createEmptyCluster(), software)).rejects.toThrow(new RegExp(`${spec} is needed.*micromamba`));
});
