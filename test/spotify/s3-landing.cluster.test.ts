import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createDirectory, runMillrace } from '../support/cli.ts';
import { createTestBucket } from '../support/minio.ts';
import { CREDENTIALS, startMockServer } from './mock-server.ts';

const bucket = await createTestBucket();

test('snapshots land in a bucket, and a run reads them from there', async () => {
  const api = await startMockServer();
  const cwd = createDirectory({
    'millrace.yaml': JSON.stringify({
      out: 'out',
      spotify: { ...api.config, genres: ['j-pop', 'r&b mix'], landing: `s3://${bucket}/our landing/` },
    }),
  });
  const options = { cwd, env: { SPOTIFY_CLIENT_ID: CREDENTIALS.id, SPOTIFY_SECRET: CREDENTIALS.secret } };
  expect(await runMillrace(['spotify', 'fetch'], options)).toMatchObject({ exitCode: 0 });
  expect(readdirSync(cwd)).toEqual(['millrace.yaml']);
  expect(await runMillrace(['run'], options)).toMatchObject({ exitCode: 0 });
  const { stdout } = await runMillrace(['sql', 'select genre, tracks from popularity_by_genre'], options);
  expect(stdout).toBe('genre,tracks\nj-pop,25\nr&b mix,25');
});
