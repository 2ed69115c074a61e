import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { getBuiltInJobBundle } from '../../src/mapreduce/built-in.ts';
import { createLocalRunner } from '../../src/mapreduce/local/runner.ts';
import { createDirectory } from '../support/cli.ts';
import { AWKWARD, EVERY_SHAPE, lines, pretty, search, track } from './spotify-responses.ts';

const bundle = getBuiltInJobBundle('spotify_flatten');
const parseLines = (text) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

async function inPipe(input, ...args) {
  const { stdout } = await execa('node', [join(bundle, 'mapper.mjs'), ...args], { input })
    .pipe('sort', { env: { LC_ALL: 'C' } })
    .pipe('node', [join(bundle, 'reducer.mjs')]);
  expect(stdout).not.toMatch(/[\t\r\x85\u2028]/);
  return parseLines(stdout);
}

async function locally(files, options) {
  const directory = createDirectory(files);
  const inputs = Object.keys(files).map((name) => join(directory, name));
  const { outputs, counters } = await createLocalRunner(options)({ bundle, inputs, directory: createDirectory() });
  return { tracks: outputs.main.flatMap((part) => parseLines(readFileSync(part, 'utf8'))), counters };
}

test('every shape gives its tracks in a shell pipe', async () => {
  const tracks = await inPipe(lines(...EVERY_SHAPE), '--genre', 'j-pop', '--day', '2025-03-01');
  const brief = tracks.map((row) => `${row.track_id} ${row.position} ${row.popularity}`);
  expect(brief).toEqual(['a 2 51', 'b 13 0', 'c 1 70', 'd 104 10', 'e 1 null', 'f 6 null', 'g 1 85', 'h 1 null']);
  expect(tracks[1]).toEqual({
    snapshot_day: '2025-03-01',
    genre: 'j-pop',
    position: 13,
    track_id: 'b',
    track_name: AWKWARD,
    artist_ids: ['x', 'y'],
    artist_names: ['Artist x', AWKWARD],
    album_name: 'Album b',
    album_type: 'single',
    release_date: '1981-12',
    popularity: 0,
    duration_ms: 1000,
    explicit: false,
    url: 'listen-b',
    image_url: 'large-b',
  });
  expect(tracks[5]).toMatchObject({ artist_ids: [], album_name: null, image_url: null });
});

test('the layout and the runner change nothing', async () => {
  const piped = await inPipe(EVERY_SHAPE.map(pretty).join(''));
  expect(piped[0]).toMatchObject({ genre: null, snapshot_day: null });
  const files = {
    'lines.json': lines(...EVERY_SHAPE.slice(0, 4)),
    'pretty.json': EVERY_SHAPE.slice(4).map(pretty).join('\r\n'),
  };
  expect(await locally(files, { threads: 2, splitBytes: 100 })).toEqual({
    tracks: piped,
    counters: { entries: { read: 13, null_entry: 2, local_file: 1, episode: 1, duplicate: 1 } },
  });
});

test('of entries at one position, the same one stays in any order', async () => {
  const entries = [track('a', 1), track('a', 2, ['x'], { name: 'B' }), track('a', 2, ['x'], { name: 'A' })];
  for (const order of [entries, entries.toReversed()]) {
    const { tracks } = await locally({ 'in.json': lines(...order.map((entry) => search([entry]))) });
    expect(tracks).toMatchObject([{ popularity: 2, track_name: 'A' }]);
  }
});

test('a title that looks like a list of countries stays', async () => {
  const name = '"available_markets":["JP","KR"]';
  const { tracks } = await locally({ 'in.json': lines(track('a', 1, [], { name })) });
  expect(tracks).toMatchObject([{ track_name: name }]);
});

test.each([
  [pretty(search([track('a', 1)])).slice(0, -4), /broken JSON/],
  [lines({ error: { status: 429, message: 'Slow down' } }), /an error from Spotify.*Slow down/],
  [lines({ artists: { items: [] } }), /not a Spotify response that lists tracks/],
  [lines(track('a', 'high')), /popularity should be an integer, but is "high"/],
  [lines(track('a\tb', 1)), /id should be printable text/],
])('bad response %# is refused, and its file named', async (text, message) => {
  const error = await locally({ 'bad.json': text, 'good.json': lines(track('a', 1)) }).catch((error) => error);
  expect(error).toMatchObject({ name: 'InputError', message: expect.stringMatching(message) });
  expect(error.message).toContain('bad.json, byte 0');
});
