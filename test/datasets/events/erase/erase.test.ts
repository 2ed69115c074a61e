import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { EVENT_TABLES } from '../../../../jobs/behavior_tables/tables.ts';
import { getPackagePath } from '../../../../src/support/package-root.ts';
import { runMillrace } from '../../../support/cli.ts';
import { generateShopLog, readRunRecord } from '../../../support/shop.ts';
import {
  BASE_CONFIG,
  createProject,
  findFilesWithIds,
  formatLog,
  PERSON,
  PERSON_ROW_COUNT,
  USER_CODE,
} from './support.ts';

function readTables({ outputDirectory, readOutput }) {
  const files = new Set(readdirSync(join(outputDirectory, 'latest')));
  const names = EVENT_TABLES.map(({ name }) => `${name}.csv`).filter((name) => files.has(name));
  return Object.fromEntries(names.map((name) => [name, readOutput('latest', name).split('\n').sort()]));
}

describe.concurrent('millrace erase', () => {
  test('removes a person from every stored file, and keeps them out of rollbacks and later runs', async () => {
    const project = createProject({ ...USER_CODE, 'logs/1.csv': formatLog() });
    const { cwd, outputDirectory, runCommand, readOutput } = project;
    const countEvents = async () =>
      (await runCommand('sql', 'select user_id, count(*) from events group by 1 order by 1 limit 3')).stdout;
    await runCommand('run');
    await runCommand('run');
    expect(await countEvents()).toContain(`${PERSON},5`);
    const model = readOutput('latest/models/spenders.csv');
    const names = (await findFilesWithIds(outputDirectory)).map((path) => path.replace(/.*\d{8}_\d+_\d+\/?/, ''));
    expect(names).toEqual(
      expect.arrayContaining([
        ...['users.csv', 'customers.csv', 'rejected.csv', 'run.json', 'report.html', '.parquet'],
        ...['metrics/visits.csv', 'models/spenders.csv'],
        ...['jobs/as_json.jsonl', 'jobs/as_parquet.parquet', 'jobs/raw_lines.txt'],
      ]),
    );

    const { stderr } = await runCommand('erase', PERSON);
    expect(stderr).toContain('1 user id and 2 anonymous ids');
    expect(stderr).toMatch(/Not reached:\n {2}Your input files.*logs\/1\.csv/);
    expect(await findFilesWithIds(outputDirectory)).toEqual([]);
    expect(readOutput('latest/models/spenders.csv')).toBe(model.replace(new RegExp(`by ${PERSON},.*\n.*\n`), ''));
    expect(readOutput('latest/users.csv')).toMatch(/^colleague,0,0,0,1,/m);
    await runCommand('runs', 'rollback');
    expect(await countEvents()).toBe('user_id,count_star()\ncolleague,1\npartner,2\nuser-0,1');

    writeFileSync(join(cwd, 'logs/2.csv'), formatLog({ day: 2 }));
    await runCommand('run');
    expect(await findFilesWithIds(outputDirectory)).toEqual([]);
    expect(await findFilesWithIds(join(outputDirectory, 'runs'), [readOutput('.state/erased.key').trim()])).toEqual([]);
    expect(statSync(join(outputDirectory, '.state/erased.key')).mode & 0o777).toBe(0o600);
    expect(readRunRecord(outputDirectory, 'latest').reasons.erased).toBe(2 * PERSON_ROW_COUNT);
    const expected = createProject({
      'millrace.yaml': BASE_CONFIG,
      'logs/1.csv': formatLog({ hasPerson: false }),
      'logs/2.csv': formatLog({ day: 2, hasPerson: false }),
    });
    await expected.runCommand('run');
    expect(readTables(project)).toEqual(readTables(expected));
  });

  test('a run erases a device that an erased user links later, and a rollback removes it from earlier runs', async () => {
    const device = 'kiosk-0a4c21';
    const { cwd, outputDirectory, runCommand } = createProject({
      'millrace.yaml': BASE_CONFIG,
      'logs/1.csv': `${formatLog()},${device},item-1,pv,,2024-03-01T11:00:00Z\n`,
    });
    await runCommand('run');
    await runCommand('erase', PERSON);
    writeFileSync(join(cwd, 'logs/2.csv'), `${formatLog({ day: 2 })}${PERSON},${device},,pv,,2024-03-02T11:00:00Z\n`);
    expect((await runCommand('run')).stderr).toContain('Earlier runs may still have the ids of an erased person');
    const [firstRun] = readdirSync(join(outputDirectory, 'runs')).sort();
    expect(await findFilesWithIds(outputDirectory, [device])).toEqual([`runs/${firstRun}/users.csv`]);
    await runCommand('runs', 'rollback');
    expect(await findFilesWithIds(outputDirectory, [device])).toEqual([]);
  });

  test('matches a short number only where it is a user id, and refuses to run without the key', async () => {
    const { cwd, outputDirectory, runCommand, readOutput } = createProject({
      'millrace.yaml': 'input: log.csv\nmodels: [pairs.sql, views.sql]',
      'pairs.sql': "select '2' as item, user_id from users where user_id in ('2', '12') order by 2",
      'views.sql': "select '2' as item, 1 as views",
      'log.csv': `${generateShopLog()}2.0,1,1,pv,1709290000\n`,
    });
    await runCommand('run');
    const categories = readOutput('latest/categories.csv');
    const { stderr } = await runCommand('erase', '2');
    expect(stderr).toMatch(/models\/views\.csv, where a value equals an erased id/);
    expect(stderr).not.toContain('pairs.csv');
    expect(readOutput('latest/models/pairs.csv')).toBe('item,user_id\n2,12\n');
    expect(readOutput('latest/models/views.csv')).toBe('item,views\n2,1\n');
    expect(readOutput('latest/categories.csv')).toBe(categories);
    await runCommand('run');
    expect(readOutput('latest/users.csv').match(/^\d+/gm).sort()).toEqual('1 10 11 12 3 4 5 6 7 8 9'.split(' '));
    const rowCount = readFileSync(join(cwd, 'log.csv'), 'utf8').match(/^2[,.]/gm).length;
    expect(readRunRecord(outputDirectory, 'latest').rows.ignored).toBe(rowCount);

    rmSync(join(outputDirectory, '.state/erased.key'));
    const refused = await runMillrace(['run'], { cwd });
    expect([refused.exitCode, refused.stderr]).toEqual([3, expect.stringContaining('erased.key')]);
  });

  test('erases from an output directory of format 1', async () => {
    const { cwd, runCommand, readOutput } = createProject({});
    await execa('tar', ['-xzf', getPackagePath('test/compatibility/format-1.tar.gz'), '-C', cwd]);
    const users = readOutput('latest/users.csv');
    expect((await runCommand('erase', '4')).stderr).not.toContain('Deleted');
    expect(users).toMatch(/^4,/m);
    expect(readOutput('latest/users.csv')).toBe(users.replace(/^4,.*\n/m, ''));
  });

  test('refuses a directory without runs', async () => {
    const { exitCode, stderr } = await runMillrace(['erase', PERSON], { cwd: createProject({}).cwd });
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining('There are no runs')]);
  });
});
