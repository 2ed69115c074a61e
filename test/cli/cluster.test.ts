import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { createEmptyCluster } from '../cluster/temporary-home.ts';
import { createDirectory, runMillrace } from '../support/cli.ts';

const run = ({ home }, args, env = {}) => runMillrace(['cluster', ...args], { env: { MILLRACE_HOME: home, ...env } });

test('without a cluster, start says how to get one, and stop has nothing to do', async () => {
  const start = await runMillrace(['cluster', 'start']);
  expect(start).toMatchObject({ exitCode: 3, stderr: expect.stringContaining('millrace cluster setup') });
  expect((await runMillrace(['cluster', 'stop'])).exitCode).toBe(0);
});

test.each([
  [['hbase'], 'no service "hbase"'],
  [['--port', 'trino'], 'ports.trino'],
  [['--port', 'trino=70000'], 'ports.trino'],
  [['--memory', '1'], 'memoryGiB'],
])('setup %j is bad usage', async (args, message) => {
  const result = await run({ home: createDirectory() }, ['setup', ...args]);
  expect(result).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(message) });
});

test('status lists stopped services with their addresses, and fails', async () => {
  const { exitCode, stdout } = await run(createEmptyCluster({ services: ['hadoop'], portOffset: 1 }), ['status']);
  expect(exitCode).toBe(3);
  expect(stdout).toMatch(/^namenode +stopped +http:\/\/127.0.0.1:9871$/m);
  expect(stdout).not.toContain('nodemanager2');
});

test('starting a service that is not set up says how to add it', async () => {
  const { stderr } = await run(createEmptyCluster({ services: ['hadoop'] }), ['start', 'trino']);
  expect(stderr).toContain('millrace cluster setup trino');
});

test('env puts the launchers before the shell’s own PATH', async () => {
  const cluster = createEmptyCluster();
  const { stdout } = await run(cluster, ['env']);
  const shell = await execa('/bin/sh', ['-c', `${stdout}\necho "$HADOOP_CONF_DIR $PATH"`], { env: { PATH: '/mine' } });
  expect(shell.stdout).toBe(`${cluster.home}/conf/hadoop ${cluster.home}/bin:/mine`);
});

test('logs prints the end of a service’s log', async () => {
  const cluster = createEmptyCluster();
  writeFileSync(join(cluster.home, 'logs/trino.log'), 'one\ntwo\nthree\n');
  expect((await run(cluster, ['logs', 'trino', '-n', '2'])).stdout).toBe('two\nthree');
});

test('systemd writes a user unit that supervises this home', async () => {
  const [cluster, config] = [createEmptyCluster(), createDirectory()];
  const { stdout } = await run(cluster, ['systemd'], { XDG_CONFIG_HOME: config });
  expect(stdout).toBe(join(config, 'systemd/user/millrace.service'));
  const unit = readFileSync(stdout, 'utf8');
  expect(unit).toContain(`Environment=MILLRACE_HOME=${cluster.home}\n`);
  expect(unit).toMatch(/^ExecStart=".*node" ".*main\.mjs" cluster supervise$/m);
});
