// format-1.tar.gz is an output directory that version 0.1.0 wrote with `--engine local`, from synthetic input. It has two
// passed runs and a failed one, each with events, Spotify snapshots and the user job `purchases`. Only the bodies of the
// report.html files are omitted, since no command reads them. Never regenerate it with a later version.
import { readFileSync, readlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { createDirectory, runMillrace } from '../support/cli.ts';
import { createSnapshotFiles, generateShopLog, readRunRecord } from '../support/shop.ts';

const [FIRST_RUN, LATEST_RUN, FAILED_RUN] = ['20270108_181956_920', '20270108_181957_818', '20270108_181958_669'];
const EVENT_TABLES = ['categories', 'daily', 'funnel', 'hourly', 'reach', 'retention', 'segments', 'users'];
const SPOTIFY_TABLES = ['popularity_by_artist', 'popularity_by_genre', 'popularity_trend', 'top_tracks', 'tracks'];

const DAILY_QUERY = 'select day, dau, pv, buy from daily order by day';
const STORED_DAILY = ['2024-03-01,4,8,1', '2024-03-02,8,16,2', '2024-03-03,8,16,2', '2024-03-04,8,16,1'];
const TRACKS_QUERY = 'select rank, track_name, popularity from top_tracks order by rank';
const STORED_TRACKS = ['1,Synthetic Waterwheel,70', '2,Synthetic 灯台,41'];
const PURCHASES_QUERY = 'select sum(purchases) from purchases';

/** Extracts the fixture into a new working directory that also holds `files`. */
async function extractFixture(files = {}) {
  const cwd = createDirectory(files);
  await execa('tar', ['-xzf', join(import.meta.dirname, 'format-1.tar.gz'), '-C', cwd]);
  const outputDirectory = join(cwd, 'results');
  const runCommand = async (...args) => {
    const { exitCode, stdout, stderr } = await runMillrace([...args, '--out', 'results'], { cwd });
    expect(exitCode, stderr).toBe(0);
    return stdout;
  };
  const readOutput = (...path) => readFileSync(join(outputDirectory, ...path), 'utf8');
  return {
    runCommand,
    readOutput,
    queryRows: async (sql) => (await runCommand('sql', sql)).split('\n').slice(1),
    getLatestRunId: () => basename(readlinkSync(join(outputDirectory, 'latest'))),
    readLatestRecord: () => readRunRecord(outputDirectory, 'latest'),
    readTables: (directory, tables) => tables.map((table) => readOutput(directory, `${table}.csv`)),
  };
}

describe.concurrent('an output directory of format 1', () => {
  test('`runs` lists its runs', async () => {
    const { runCommand } = await extractFixture();
    const rows = (await runCommand('runs')).split('\n').filter((line) => /\d{8}_/.test(line));
    expect(rows).toEqual([
      expect.stringMatching(`^ +${FAILED_RUN} +failed +events, spotify +local +102 .*34 passed, 1 failed`),
      expect.stringMatching(`^latest +${LATEST_RUN} +passed +events, spotify +local +81 .*35 passed`),
      expect.stringMatching(`^ +${FIRST_RUN} +passed +events, spotify +local +44 .*33 passed`),
    ]);
  });

  test('`runs show` prints the stages, row counts and failed checks', async () => {
    const { runCommand } = await extractFixture();
    const failed = await runCommand('runs', 'show');
    expect(failed).toContain('Source generic, time zone UTC');
    expect(failed).toMatch(/user-jobs +finished +287ms/);
    expect(failed).toMatch(/126 read.*24 unknown_behavior.*102 kept/s);
    expect(failed).toMatch(/behaviors_known failed.*"basket".*\n {2}unknown-events\.csv.*rejected\.csv/s);
    expect(await runCommand('runs', 'show', LATEST_RUN)).toMatch(/82 read.*1 malformed.*81 kept/s);
  });

  test("`sql` reads both datasets, the user job's table and the rejected rows", async () => {
    const { queryRows } = await extractFixture();
    expect(await queryRows(DAILY_QUERY)).toEqual(STORED_DAILY);
    expect(await queryRows(TRACKS_QUERY)).toEqual(STORED_TRACKS);
    expect(await queryRows(PURCHASES_QUERY)).toEqual(['6']);
    expect(await queryRows('select heading, file, position from rejected')).toEqual(['malformed,second.csv,1661']);
    const rowCounts = [...EVENT_TABLES, ...SPOTIFY_TABLES].map((table) => `(select count(*) from ${table})`);
    expect(await queryRows(`select ${rowCounts.join(', ')}`)).toEqual(['3,4,3,8,4,7,3,8,2,1,1,2,2']);
  });

  test('a run of events only keeps the stored Spotify tables, and can be rolled back', async () => {
    const fixture = await extractFixture({ 'events.csv': generateShopLog({ users: 20 }) });
    const { runCommand, queryRows, readTables } = fixture;
    await runCommand('run', 'events.csv');
    expect(fixture.readLatestRecord()).toMatchObject({
      previous: LATEST_RUN,
      dataSets: { events: { run: fixture.getLatestRunId() }, spotify: { run: LATEST_RUN } },
    });
    expect(readTables('latest', SPOTIFY_TABLES)).toEqual(readTables(`runs/${LATEST_RUN}`, SPOTIFY_TABLES));
    expect(fixture.readOutput('latest/report.html')).toContain('Synthetic 灯台');
    expect(await queryRows('select count(*) from users')).toEqual(['20']);

    await runCommand('runs', 'rollback');
    expect(fixture.getLatestRunId()).toBe(LATEST_RUN);
    expect(await queryRows(DAILY_QUERY)).toEqual(STORED_DAILY);
  });

  test('a run of Spotify only keeps the stored event tables, and its report shows them', async () => {
    const fixture = await extractFixture(createSnapshotFiles([{ name: 'Millpond', popularity: 12 }]));
    const { runCommand, queryRows, readTables } = fixture;
    await runCommand('run', '--spotify', 'snapshots');
    expect(fixture.readLatestRecord()).toMatchObject({
      previous: LATEST_RUN,
      rows: { read: 82, kept: 81 },
      dataSets: { events: { run: LATEST_RUN }, spotify: { run: fixture.getLatestRunId() } },
    });
    const copiedTables = [...EVENT_TABLES, 'jobs/purchases'];
    expect(readTables('latest', copiedTables)).toEqual(readTables(`runs/${LATEST_RUN}`, copiedTables));
    expect(await queryRows(DAILY_QUERY)).toEqual(STORED_DAILY);
    expect(await queryRows(TRACKS_QUERY)).toEqual(['1,Millpond,12']);

    const chartData = /id="chart-data">(.*?)<\/script>/s.exec(fixture.readOutput('latest/report.html'))[1];
    expect(chartData).toContain('["2024-03-01","2024-03-02","2024-03-03","2024-03-04"]');
    expect(chartData).toContain('[4,8,8,8]');
  });

  test('`runs rollback` publishes the previous run, and refuses the failed one', async () => {
    const { runCommand, queryRows, getLatestRunId } = await extractFixture();
    await runCommand('runs', 'rollback');
    expect(getLatestRunId()).toBe(FIRST_RUN);
    expect(await queryRows('select day, dau from daily order by day')).toEqual([
      '2024-03-01,3',
      '2024-03-02,6',
      '2024-03-03,6',
    ]);
    await expect(runCommand('runs', 'rollback', FAILED_RUN)).rejects.toThrow('did not pass the gate');
    expect(getLatestRunId()).toBe(FIRST_RUN);
  });
});
