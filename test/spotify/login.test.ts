import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { expect, test } from 'vitest';
import { spotifyConfig } from '../../src/spotify/config.ts';
import { fetchSnapshots } from '../../src/spotify/fetch.ts';
import { logIn } from '../../src/spotify/login.ts';
import { readRefreshToken } from '../../src/spotify/refresh-token.ts';
import { createDirectory, runMillrace } from '../support/cli.ts';
import { CREDENTIALS, createApiError, startMockServer } from './mock-server.ts';

const SETTINGS = { genres: ['j-pop'], playlists: { mix: ['a'.repeat(22), 'b'.repeat(22)] }, redirectPort: 0 };

async function createApp(serverOptions) {
  const api = await startMockServer(serverOptions);
  const credentials = { ...CREDENTIALS, directory: createDirectory() };
  const config = v.parse(spotifyConfig, { ...SETTINGS, ...api.config, landing: createDirectory() });
  return {
    api,
    directory: credentials.directory,
    fetchGenres: () => Array.fromAsync(fetchSnapshots(credentials, config)),
    async logInWithBrowser(openUrl = fetch) {
      const url = Promise.withResolvers();
      await Promise.all([logIn(credentials, config, url.resolve), url.promise.then(openUrl)]);
    },
  };
}

test('without a login a playlist fails with the remedy, and a search does not', async () => {
  expect(await (await createApp()).fetchGenres()).toMatchObject([
    { genre: 'j-pop', entries: 25 },
    { genre: 'mix', problem: expect.stringMatching(/401 \(Valid user authentication required\).*spotify login/) },
  ]);
});

test('after a login, playlists are read to their end, and each fetch stores the rotated refresh token', async () => {
  const { api, directory, fetchGenres, logInWithBrowser } = await createApp({ total: 120 });
  await logInWithBrowser();
  for (const refreshToken of ['refresh-token-2', 'refresh-token-3']) {
    expect(await fetchGenres()).toMatchObject([{ entries: 120 }, { genre: 'mix', entries: 240 }]);
    expect(readRefreshToken(directory)).toBe(refreshToken);
  }
  api.accounts.refreshToken = undefined;
  expect(await fetchGenres()).toMatchObject([
    { entries: 120 },
    { problem: expect.stringMatching(/invalid_grant.*expired or was revoked.*spotify login/) },
  ]);
});

test('a forbidden playlist is explained', async () => {
  const app = await createApp({ modifyResponse: () => createApiError(403, 'Forbidden') });
  await app.logInWithBrowser();
  expect((await app.fetchGenres())[1].problem).toMatch(/403.*owns the playlist/);
});

test('a redirect with another state is refused, and the login continues', async () => {
  const { directory, logInWithBrowser } = await createApp();
  await logInWithBrowser(async (url) => {
    const staleUrl = new URL(url);
    staleUrl.searchParams.set('state', 'of-an-earlier-login');
    expect((await fetch(staleUrl)).status).toBe(400);
    expect(readRefreshToken(directory)).toBeUndefined();
    await fetch(url);
  });
  expect(readRefreshToken(directory)).toBe('refresh-token-1');
});

test('a denied authorization stores nothing', async () => {
  const { api, directory, logInWithBrowser } = await createApp();
  api.accounts.isDenied = true;
  await expect(logInWithBrowser()).rejects.toThrow(/did not authorize the app: access_denied/);
  expect(readRefreshToken(directory)).toBeUndefined();
});

test('the commands log in and fetch, print no token, and keep it from other accounts and from Git', async () => {
  const api = await startMockServer();
  const cwd = createDirectory({
    'millrace.yaml': JSON.stringify({ spotify: { ...SETTINGS, ...api.config } }),
    '.env': `SPOTIFY_CLIENT_ID=${CREDENTIALS.id}\nSPOTIFY_SECRET=${CREDENTIALS.secret}\n`,
  });
  const login = runMillrace(['spotify', 'login'], { cwd, all: true });
  for await (const line of login.iterable({ from: 'stderr' }))
    if (line.startsWith(api.config.authorizeUrl)) await fetch(line);
  for (const { exitCode, all } of [await login, await runMillrace(['spotify', 'fetch'], { cwd, all: true })]) {
    expect(exitCode, all).toBe(0);
    expect(all).not.toMatch(/token-\d|mock-secret/);
  }
  expect(statSync(join(cwd, '.spotify/refresh-token')).mode & 0o777).toBe(0o600);
  expect(readFileSync(join(cwd, '.spotify/.gitignore'), 'utf8')).toBe('*\n');
});
