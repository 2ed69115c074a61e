import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync, zstdCompressSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { listLanding } from '../../src/spotify/landing.ts';
import { createDirectory, runMillrace } from '../support/cli.ts';

const createResponse = (id) => JSON.stringify({ tracks: { items: [{ type: 'track', id, name: id }] } }, null, 2);

test('compressed responses are read with plain ones', async () => {
  const cwd = createDirectory({
    'landing/j-pop/2025-03-01/1.json': createResponse('plain'),
    'landing/j-pop/2025-03-01/2.json.gz': gzipSync(createResponse('gzipped')),
    'landing/j-pop/2025-03-01/3.json.zst': zstdCompressSync(createResponse('zstd')),
  });
  const { exitCode } = await runMillrace(['run', '--spotify', 'landing', '--out', 'results'], { cwd });
  const tracks = readFileSync(join(cwd, 'results/latest/tracks.csv'), 'utf8');
  expect([exitCode, tracks.match(/(?<=^2025-03-01,j-pop,1,)\w+/gm)]).toEqual([0, ['gzipped', 'plain', 'zstd']]);
});

test.each([
  ['j-pop/2025-03-01/1.json.bz2', 'expected plain JSON, gzip or zstd, but found .bz2'],
  ['j-pop/1.json.gz', 'DIR/GENRE/YYYY-MM-DD'],
])('%s is an error', async (file, message) => {
  await expect(listLanding(createDirectory({ [file]: '' }))).rejects.toThrow(message);
});

test('a landing directory that is a dangling symbolic link is an error', async () => {
  const landing = join(createDirectory(), 'landing');
  symlinkSync('unmounted', landing);
  await expect(listLanding(landing)).rejects.toThrow('symbolic link to unmounted, which does not exist');
});
