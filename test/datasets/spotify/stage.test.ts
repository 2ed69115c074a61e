import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { describe, expect, test } from 'vitest';
import { configSchema } from '../../../src/cli/config.ts';
import { planSpotify } from '../../../src/datasets/spotify/plan.ts';
import { spotifyStage } from '../../../src/datasets/spotify/stages.ts';
import { readSummary } from '../../../src/datasets/spotify/summary.ts';
import { SPOTIFY_TABLES } from '../../../src/datasets/spotify/tables.ts';
import { readCsv, readCsvRecords } from '../../../src/formats/csv/file.ts';
import { createLocalRunner } from '../../../src/mapreduce/local/runner.ts';
import { runCheck } from '../../../src/pipeline/gate/check.ts';
import { AWKWARD, LANDING, lines, search, track } from '../../jobs/spotify-responses.ts';
import { createDirectory } from '../../support/cli.ts';

const ODD = "r&b: 100% [l'été]_";

async function stage(files, spotify = {}) {
  const [config, scratch] = [v.parse(configSchema, { spotify: { staleAfterDays: 3, ...spotify } }), createDirectory()];
  const plan = await planSpotify({ directory: createDirectory(files), config, scratch, demo: false });
  const context = {
    config,
    scratch,
    directory: createDirectory(),
    plan,
    tables: SPOTIFY_TABLES,
    startedAt: Date.parse('2025-03-02') / 1000,
  };
  await spotifyStage.run({ ...context, runner: createLocalRunner({ threads: 2 }) });
  return context;
}

const readRows = async ({ directory }, table) =>
  (await Array.fromAsync(readCsv(join(directory, `${table}.csv`)))).slice(1);

async function failures(context) {
  const results = await Promise.all((await spotifyStage.checks(context)).map(runCheck));
  return results
    .filter(({ status }) => status !== 'passed')
    .map(({ name, level, status }) => `${name} ${level} ${status}`);
}

const run = await stage(LANDING);

test("the gold tables describe each genre's newest snapshot that has tracks", async () => {
  expect(await readRows(run, 'popularity_trend')).toEqual([
    ['2025-02-27', ODD, '3', '23.33'],
    ['2025-03-01', 'j-pop', '2', '1.50'],
    ['2025-03-02', 'j-pop', '8', '43.20'],
  ]);
  expect(await readRows(run, 'popularity_by_genre')).toEqual([
    ['j-pop', '8', '43.20'],
    [ODD, '3', '23.33'],
  ]);
  expect(await readRows(run, 'popularity_by_artist')).toEqual([
    ['t', 'Artist t', '2', '5.00'],
    ['x', 'ARTIST x', '5', '32.75'],
    ['y', AWKWARD, '1', '0.00'],
  ]);
  const top = await readRows(run, 'top_tracks');
  expect(top.map(([, rank, id]) => rank + id).join(' ')).toBe('1g 2c 3a 4d 5b 1c 2s 3t');
  expect(top[7][3]).toBe('ｱ');
});

test('titles stay intact, and a missing popularity stays empty', async () => {
  const tracks = await Array.fromAsync(readCsvRecords(join(run.directory, 'tracks.csv')));
  const byId = Object.groupBy(tracks, (row) => row.track_id);
  expect(byId.b).toMatchObject([{ track_name: AWKWARD, artist_names: JSON.stringify(['Artist x', AWKWARD]) }]);
  expect(byId.e).toMatchObject([{ popularity: '' }]);
  expect(readFileSync(join(run.directory, 'tracks.csv'), 'utf8')).toContain(`"'=灯台`);
});

test('a minimum popularity keeps tracks that have none, and brings no older snapshot back', async () => {
  const strict = await stage(
    { ...LANDING, 'k-pop/2025-03-01/a.json': lines(track('a', 90)), 'k-pop/2025-03-02/a.json': lines(track('a', 69)) },
    { minPopularity: 70 },
  );
  expect(await readRows(strict, 'popularity_by_genre')).toEqual([['j-pop', '5', '77.50']]);
  expect((await readSummary(strict.directory)).entries).toMatchObject({
    read: 21,
    duplicate: 2,
    below_minimum: 9,
    kept: 6,
  });
});

describe('the gate', () => {
  const EMPTY = 'spotify_snapshots_have_tracks soft failed';

  test('passes good tables, and warns of the empty snapshot', async () => {
    expect(await failures(run)).toEqual([EMPTY]);
  });

  test.each([
    ['entries_add_up', 'spotify.json', '"episode": 1', '"episode": 0'],
    ['tracks_unique', 'tracks.csv', '2025-03-01,j-pop,2,z', '2025-03-01,j-pop,2,a'],
    ['keys_unique', 'popularity_by_artist.csv', /t,Artist t.*\n/, '$&$&'],
    ['averages_agree', 'popularity_trend.csv', '1.50', '1.51'],
    ['averages_agree', 'popularity_by_genre.csv', /j-pop.*\n/, ''],
    ['artists_agree', 'popularity_by_artist.csv', 'ARTIST x,5', 'ARTIST x,6'],
    ['top_tracks_agree', 'top_tracks.csv', 'large-c,70', 'large-c,7'],
  ])('fails %s on a corrupt %s', async (name, file, from, to) => {
    const directory = createDirectory();
    cpSync(run.directory, directory, { recursive: true });
    writeFileSync(join(directory, file), readFileSync(join(directory, file), 'utf8').replace(from, to));
    expect(await failures({ ...run, directory })).toEqual([`spotify_${name} hard failed`, EMPTY]);
  });

  test.each([
    ['popularity_in_range hard', '2025-03-02', track('a', 101)],
    ['tracks_kept hard', '2025-03-02', search([])],
    ['has_popularity soft', '2025-03-02', track('a', undefined)],
    ['snapshots_fresh soft', '2025-02-26', track('a', 1)],
    ['snapshots_fresh soft', '2052-03-02', track('a', 1)],
  ])('fails %s on its input of %s', async (check, day, response) => {
    expect(await failures(await stage({ [`g/${day}/a.json`]: lines(response) }))).toContain(`spotify_${check} failed`);
  });
});

test.each([
  [{}, /No Spotify responses in/],
  [{ 'j-pop/saved.json': '{}' }, /j-pop\/saved.json is not a valid path/],
  [{ 'j-pop/2025-02-30/saved.json': '{}' }, /not a valid path/],
])('the directory %j is refused', async (files, message) => {
  await expect(stage(files)).rejects.toThrow(message);
});
