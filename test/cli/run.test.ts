import { appendFileSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createDirectory, runMillrace } from '../support/cli.ts';
import { createSnapshotFiles, generateShopLog, readRunRecord } from '../support/shop.ts';

const OUT = "my 'out' [1]";

/** A working directory with two good logs, an invalid one and Spotify snapshots, and the command as run there. */
function shop(files = {}) {
  const cwd = createDirectory({
    'a.csv': generateShopLog(),
    'b.csv': generateShopLog({ users: 20 }),
    'invalid.csv': generateShopLog().replaceAll('cart', 'basket'),
    ...createSnapshotFiles(),
    ...files,
  });
  const out = join(cwd, OUT);
  return {
    cwd,
    out,
    latest: () => readRunRecord(out, 'latest'),
    cli: (...args) => runMillrace([...args, '--out', OUT], { cwd }),
  };
}

describe.concurrent('millrace run', () => {
  test('prints its plan, publishes, and records the run', async () => {
    const { out, cli, latest } = shop({ 'millrace.yaml': 'input: a.csv\ntimezone: Europe/Paris\nto: 2024-03-09' });
    const { exitCode, stdout, stderr } = await cli('run', '--timezone', 'Asia/Kathmandu');
    expect([exitCode, stdout]).toEqual([0, '']);
    expect(stderr.split('\n')[0]).toBe('Source generic, time zone Asia/Kathmandu, window ..2024-03-09');
    expect(stderr.split('\n').at(-1)).toBe(`Report: ${join(out, 'latest/report.html')}`);
    expect(latest()).toMatchObject({
      format: 1,
      verdict: 'passed',
      synthetic: false,
      inputs: [{ name: 'a.csv', bytes: generateShopLog().length }],
      settings: { source: 'generic', timezone: 'Asia/Kathmandu' },
      rows: { read: 126, kept: 126, malformed: 0 },
      stages: ['jobs', 'gate'].map((name) => ({ name, status: 'finished', seconds: expect.any(Number) })),
    });
    for (const check of latest().checks) {
      expect(Object.keys(check)).toEqual(
        expect.arrayContaining(['name', 'domain', 'level', 'expected', 'actual', 'status']),
      );
    }
  });

  test('a run that passes shows each reason of rejection, and the unknown event names', async () => {
    const { cli, latest } = shop({ 'c.csv': `${generateShopLog()}1,2,3,basket,1709290000\ncut\n` });
    const { exitCode, stderr } = await cli('run', 'c.csv');
    expect(exitCode).toBe(0);
    expect(stderr).toMatch(
      / {2}1 malformed: wrong number of fields\n {2}1 unknown_behavior: .*\nUnknown event names: "basket" \(1 row\)/,
    );
    expect(latest()).toMatchObject({ reasons: { field_count: 1, unknown_name: 1 }, unknownNames: [['basket', 1]] });
  });

  test('a failed gate is exit 1 and keeps its report; rollback goes back past it', async () => {
    const { out, cli, latest } = shop();
    await cli('run', 'a.csv');
    const first = latest().id;
    await cli('run', 'b.csv');
    const second = latest().id;
    const failed = await cli('run', 'invalid.csv');
    expect([failed.exitCode, latest().id]).toEqual([1, second]);
    expect(readFileSync(failed.stderr.match(/Report: (.*)/)[1], 'utf8')).toContain('Gate failed');

    const [list, shown] = await Promise.all([cli('runs'), cli('runs', 'show')]);
    expect(list.stdout).toMatch(new RegExp(`failed .*\nlatest +${second} +passed .*\n +${first} +passed `));
    expect(shown.stdout).toMatch(
      /behaviors_known failed.*"basket".*Offending files:\n {2}invalid\.csv.*rejected\.csv/s,
    );

    expect([(await cli('runs', 'rollback')).exitCode, latest().id]).toEqual([0, first]);
    expect(await cli('runs', 'rollback')).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('no earlier') });
    expect([(await cli('runs', 'rollback', second)).exitCode, latest().id]).toEqual([0, second]);
    expect(readdirSync(join(out, 'runs'))).toHaveLength(3);
  });

  test.for([
    [['missing.csv'], 'missing.csv: no such file'],
    [['header.csv'], 'no data rows'],
    [['a.csv', '--skip', 'hive,trino'], 'Given: "trino"'],
    [['a.csv', '--zone', 'UTC'], 'Unknown argument: zone'],
    [['a.csv', '--config', 'typo.yaml'], 'gate.maxUnreadabel: no such setting'],
  ])('%j is exit 2 and publishes nothing', async ([args, message]) => {
    const { out, cli } = shop({
      'header.csv': 'user_id,item_id,category_id,behavior,ts\n',
      'typo.yaml': 'gate: {maxUnreadabel: 1}',
    });
    expect(await cli('run', ...args)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(message) });
    expect(existsSync(join(out, 'latest'))).toBe(false);
  });

  test('an output directory that is a file is exit 2', async () => {
    const { cli } = shop({ [OUT]: 'mine' });
    expect(await cli('run', 'a.csv')).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('is a file') });
  });

  test("a user's own `latest` directory is left alone", async () => {
    const { out, cli } = shop({ [`${OUT}/latest/mine.txt`]: 'mine' });
    expect(await cli('run', 'a.csv')).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('is not a link to a run'),
    });
    expect(readdirSync(join(out, 'latest'))).toEqual(['mine.txt']);
  });

  test('the demo is labelled, never mixes with real data, and never replaces it', async () => {
    const { out, cli, latest } = shop();
    expect((await cli('run')).stderr).toContain('SYNTHETIC');
    const demo = latest();
    expect(demo).toMatchObject({
      synthetic: true,
      dataSets: { events: { synthetic: true }, spotify: { synthetic: true } },
    });
    expect(demo.dataSets.events.tables).toHaveLength(18);
    expect(readFileSync(join(out, 'latest/report.html'), 'utf8')).toContain('Synthetic data.');

    await cli('run', 'a.csv');
    expect(existsSync(join(out, 'latest/tracks.csv'))).toBe(false);
    expect(latest().checks).toContainEqual(expect.objectContaining({ name: 'volume_holds_up', status: 'skipped' }));
    for (const args of [['run'], ['runs', 'rollback', demo.id]]) {
      expect(await cli(...args)).toMatchObject({
        exitCode: 2,
        stderr: expect.stringMatching(/synthetic .* real data/),
      });
    }
    expect(latest().synthetic).toBe(false);
  });

  test("a run of one dataset leaves the other's tables standing, past the pruning of their run", async () => {
    const { out, cli, latest } = shop({ 'millrace.yaml': 'keep: 1' });
    const table = (name) => readFileSync(join(out, 'latest', name), 'utf8');
    await cli('run', 'a.csv');
    const [events, users] = [latest(), table('users.csv')];
    await cli('run', '--spotify', 'snapshots');
    const spotify = latest();
    expect(spotify).toMatchObject({
      rows: events.rows,
      dataSets: { events: { run: events.id }, spotify: { run: spotify.id } },
    });
    expect(table('users.csv')).toBe(users);
    expect(table('report.html')).toContain(`These tables were copied from run ${events.id}`);

    await cli('run', 'b.csv');
    expect(latest().dataSets).toMatchObject({ events: { run: latest().id }, spotify: { run: spotify.id } });
    expect(table('top_tracks.csv')).toContain('Waterwheel');
    expect(table('funnel.csv')).toContain('viewed,20');
  });

  test('one stage a process, with --until and --resume, makes one run', async () => {
    const { out, cli, latest } = shop();
    const step = (...flags) => cli('run', 'a.csv', '--spotify', 'snapshots', ...flags);
    expect((await step('--until', 'jobs')).exitCode).toBe(0);
    const [id] = readdirSync(join(out, 'runs'));
    const stopped = readRunRecord(out, 'runs', id);
    expect(stopped).toMatchObject({
      verdict: 'stopped',
      stages: [{ status: 'finished' }, { status: 'pending' }, { status: 'pending' }],
    });

    expect((await step('--until', 'gate', '--resume')).exitCode).toBe(0);
    expect(existsSync(join(out, 'latest'))).toBe(false);
    expect((await step('--resume')).stderr).toContain(`Resuming run ${id}`);
    expect(latest()).toMatchObject({ id, verdict: 'passed', settings: stopped.settings });
    expect(latest().stages[0]).toEqual(stopped.stages[0]);
  });

  test('--resume restarts when the input or the settings have changed, and checks the files that it finds', async () => {
    const { cwd, out, cli } = shop();
    const step = (...flags) => cli('run', 'a.csv', '--resume', ...flags);
    expect((await step('--until', 'jobs')).stderr).toContain('no unfinished run');
    appendFileSync(join(cwd, 'a.csv'), '99,1,1,pv,1709290000\n');
    expect((await step('--until', 'jobs', '--to', '2024-03-04')).stderr).toContain('The input and settings changed');

    const id = readdirSync(join(out, 'runs')).sort().at(-1);
    appendFileSync(join(out, 'runs', id, 'funnel.csv'), 'bought,99\n');
    expect(await step('--to', '2024-03-04')).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining('funnel_narrows failed'),
    });
  });
});
