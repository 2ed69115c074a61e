import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createDirectory, runMillrace } from '../../support/cli.ts';
import { generateShopLog } from '../../support/shop.ts';

const JOB = `import { fromEvents, job, toText } from 'millrace';
export default job('users').read(fromEvents()).map((event) => event.user).write(toText());`;
const JOBS = ['users.ts', 'daily_metrics', 'user_agg', 'clean_events'];

function runJob(job, log, ...args) {
  const cwd = createDirectory({ 'users.ts': JOB, 'log.csv': log });
  return runMillrace(['job', 'run', job, '-i', 'log.csv', ...args], { cwd }).then((result) => ({ ...result, cwd }));
}

test.concurrent.for(JOBS)('%s prints the count of each reason, and the unknown event names', async (job) => {
  const { exitCode, stdout, stderr } = await runJob(
    job,
    `${generateShopLog()}1,2,3,basket,1709290000\n1,2,3,pv,soon\n`,
  );
  expect(exitCode, stderr).toBe(0);
  expect(stdout).not.toContain('{');
  expect(stderr).toContain('Rows: 128 read, 1 unknown_behavior, 1 bad_time, 126 kept');
  expect(stderr).toContain('  1 bad_time: unreadable time\nUnknown event names: "basket" (1 row)');
});

test.concurrent.for(JOBS)('%s writes nothing if its input fails the gate', async (job) => {
  const log = generateShopLog().replace(/buy,\d+/, 'buy,soon');
  const { exitCode, stderr, cwd } = await runJob(job, log, '-o', 'result.txt');
  expect([exitCode, readdirSync(cwd)]).toEqual([1, ['log.csv', 'users.ts']]);
  expect(stderr).toMatch(/behaviors_readable failed.*timeFormat/);
});
