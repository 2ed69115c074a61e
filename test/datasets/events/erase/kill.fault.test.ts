import { cpSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runMillrace } from '../../../support/cli.ts';
import { createProject, findFilesWithIds, formatLog, PERSON, USER_CODE } from './support.ts';

test('after a kill at any step, the same command or a rollback completes the erasure', async () => {
  const { cwd, outputDirectory, runCommand, readOutput } = createProject({ ...USER_CODE, 'logs/1.csv': formatLog() });
  await runCommand('run');
  await runCommand('run');
  await runCommand('sql', 'select count(*) from events');
  const expectedUsers = readOutput('latest/users.csv').replace(new RegExp(`^${PERSON},.*\n`, 'm'), '');
  const backup = join(cwd, 'backup');
  cpSync(outputDirectory, backup, { recursive: true, verbatimSymlinks: true });

  let step = 1;
  for (; ; step++) {
    rmSync(outputDirectory, { recursive: true });
    cpSync(backup, outputDirectory, { recursive: true, verbatimSymlinks: true });
    const env = {
      KILL_AT: String(step),
      NODE_OPTIONS: `--import=${new URL('../../../faults/kill-at-change.mjs', import.meta.url)}`,
    };
    const { exitCode, signal } = await runMillrace(['erase', PERSON], { cwd, env });
    if (exitCode === 0) break;
    expect(signal).toBe('SIGKILL');
    const isListed = existsSync(join(outputDirectory, '.state/erased.json'));
    await (isListed && step % 2 === 0 ? runCommand('runs', 'rollback') : runCommand('erase', PERSON));
    expect(await findFilesWithIds(outputDirectory), `step ${step}`).toEqual([]);
    expect(readOutput('latest/users.csv').split('\n').sort()).toEqual(expectedUsers.split('\n').sort());
  }
  expect(step).toBeGreaterThan(25);
});
