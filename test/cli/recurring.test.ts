import { once } from 'node:events';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { createDirectory, runMillrace } from '../support/cli.ts';
import { generateShopLog, readRunRecord } from '../support/shop.ts';

function createProject(config = {}) {
  const cwd = createDirectory({
    'logs/a.csv': generateShopLog(),
    'millrace.yaml': JSON.stringify({ input: 'logs', out: 'out', ...config }),
  });
  return {
    cwd,
    runCommand: (...args) => runMillrace(args, { cwd }),
    readLatest: () => readRunRecord(cwd, 'out/latest'),
    writeLog: (name, text) => writeFileSync(join(cwd, 'logs', name), text),
  };
}

test.concurrent('runs diff and the report show the files, days and rows that changed', async () => {
  const { cwd, runCommand, readLatest, writeLog } = createProject();
  await runCommand('run');
  const first = readLatest().id;
  expect(await runCommand('runs', 'diff')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('no two runs'),
  });
  writeLog('<b>.csv', '99,1,1,pv,1709290000\n99,1,1,pv,1709640000\n');
  expect((await runCommand('run')).stderr).toContain(`Since run ${first}: 1 file added, 1 day added, 1 day changed.`);

  const { stdout } = await runCommand('runs', 'diff');
  expect(stdout).toContain(`From run ${first} to run ${readLatest().id}\n\nInput files:\n  added    logs/<b>.csv\n`);
  expect(stdout).toContain('  added    2024-03-05\n  changed  2024-03-01: dau 6 → 7 (+1), pv 12 → 13 (+1)\n');
  expect(stdout).toMatch(/^daily +4 +5 +1 +0 +1$/m);
  expect((await runCommand('runs', 'diff', 'latest', first)).stdout).toMatch(/^users +13 +12 +0 +1 +0$/m);
  expect(readFileSync(join(cwd, 'out/latest/report.html'), 'utf8')).toMatch(
    /id="changes".*2024-03-01.*>\+1<.*&lt;b&gt;\.csv/s,
  );
});

test.concurrent('after a rollback the same input publishes only with --accept, whatever is pruned', async () => {
  const { runCommand, readLatest, writeLog } = createProject({ keep: 2 });
  await runCommand('run');
  writeLog('b.csv', generateShopLog({ firstDay: 4 }));
  await runCommand('run');
  await runCommand('runs', 'rollback');
  for (let attempt = 0; attempt < 2; attempt++) {
    expect(await runCommand('run')).toMatchObject({
      exitCode: 1,
      stderr: expect.stringMatching(
        /rollback_holds failed.*logs\/b\.csv added.*publish it with --accept rollback_holds/s,
      ),
    });
  }
  expect((await runCommand('run', '--accept', 'rows_add_up')).exitCode).toBe(2);
  expect((await runCommand('run', '--accept', 'rollback_holds')).exitCode).toBe(0);
  const { id, checks } = readLatest();
  expect(checks.filter(({ accepted }) => accepted)).toMatchObject([
    { name: 'rollback_holds', status: 'failed', level: 'soft' },
  ]);
  expect(await runCommand('run', '--notify', 'all')).toMatchObject({
    exitCode: 0,
    stderr: expect.stringMatching(new RegExp(`no nightly.webhook.*No new input since run ${id}`, 's')),
  });
});

test.concurrent('--notify posts warnings and failures, and never logs the address', async () => {
  const messages = [];
  await using server = createServer(async (request, response) => {
    messages.push(await json(request));
    response.writeHead(403).end();
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const webhook = `http://127.0.0.1:${server.address().port}/the-token`;
  const { cwd, runCommand, writeLog } = createProject({ nightly: { webhook } });

  await runCommand('run', '--notify', 'all');
  writeLog('b.csv', generateShopLog());
  const { exitCode, stderr } = await runCommand('run', '--notify', 'warnings');
  expect([exitCode, stderr.split('\n').at(-1)]).toEqual([0, 'The webhook failed: status 403']);
  await runCommand('run', '--notify', 'all');
  writeLog('c.csv', generateShopLog().replaceAll('cart', '<!channel>'));
  await runCommand('run', '--notify', 'warnings');
  await runCommand('run', '--notify', 'all');
  rmSync(join(cwd, 'logs'), { recursive: true });
  await runCommand('run', '--notify', 'all');

  expect(messages.map(({ level, text }) => `${level} ${text}`)).toEqual([
    expect.stringMatching(/^warning .* is published, with warnings\.\nfew_duplicates warned/),
    expect.stringMatching(/^warning .*No new input/s),
    expect.stringMatching(/^error .* is not published\.\nbehaviors_known failed[^<]*$/),
    expect.stringMatching(/^error .*logs: no such file/s),
  ]);
});
