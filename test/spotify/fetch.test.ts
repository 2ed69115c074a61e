import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { describe, expect, test } from 'vitest';
import { spotifyConfig } from '../../src/spotify/config.ts';
import { fetchSnapshots } from '../../src/spotify/fetch.ts';
import { listLanding } from '../../src/spotify/landing.ts';
import { createDirectory, runMillrace } from '../support/cli.ts';
import { CREDENTIALS, createApiError, startMockServer } from './mock-server.ts';

function fetchFromServer(api, settings = {}) {
  const config = v.parse(spotifyConfig, {
    genres: ['j-pop'],
    landing: createDirectory(),
    retries: 1,
    ...api.config,
    ...settings,
  });
  return Array.fromAsync(fetchSnapshots(CREDENTIALS, config));
}

const modifySecondPage = (change) => (response, url) =>
  url.searchParams.get('offset') === '10' ? change(response) : response;

function replaceOnce(replacement) {
  const pending = [replacement];
  return modifySecondPage((response) => pending.pop() ?? response);
}

test('pages land byte for byte, by genre and day', async () => {
  const api = await startMockServer();
  const [result] = await fetchFromServer(api, { genres: ['city pop'], markets: ['JP', 'KR'] });
  expect(result).toMatchObject({
    entries: 50,
    file: expect.stringMatching(/city pop\/\d{4}-\d\d-\d\d\/responses.json$/),
  });
  expect(readFileSync(result.file, 'utf8')).toBe(api.sent.map((body) => `${body}\n`).join(''));
  expect(api.requests.map((url) => url.searchParams.get('market')).join()).toBe('JP,JP,JP,KR,KR,KR');
  expect(api.requests[0].searchParams.get('q')).toBe('genre:"city pop"');
  expect(api.accounts.tokens).toHaveLength(1);
});

test.each([15, 1000])('a search stops at %i entries', async (tracks) => {
  expect(await fetchFromServer(await startMockServer({ total: 5000 }), { tracks })).toMatchObject([
    { entries: tracks },
  ]);
});

test('an expired token is renewed', async () => {
  const api = await startMockServer({ modifyResponse: replaceOnce(createApiError(401, 'The access token expired')) });
  expect(await fetchFromServer(api)).toMatchObject([{ entries: 25 }]);
  expect(api.accounts.tokens).toHaveLength(2);
});

test('a rate-limited request is retried after Retry-After', async () => {
  const api = await startMockServer({
    modifyResponse: replaceOnce(createApiError(429, 'Too many requests', { 'retry-after': '1' })),
  });
  const started = performance.now();
  expect(await fetchFromServer(api)).toMatchObject([{ entries: 25 }]);
  expect(performance.now() - started).toBeGreaterThan(1000);
});

test.each([
  ['a server error', createApiError(503, 'Unavailable')],
  ['a dropped connection', 'drop'],
  ['a truncated response', { body: '{"tracks": {"items": [' }],
])('%s is retried', async (_name, response) => {
  expect(await fetchFromServer(await startMockServer({ modifyResponse: replaceOnce(response) }))).toMatchObject([
    { entries: 25 },
  ]);
});

describe("today's earlier snapshot is kept after", () => {
  const overridePage =
    (fields) =>
    ({ body }) => ({ body: { tracks: { ...body.tracks, ...fields } } });
  test.each([
    ['an outage', () => createApiError(500, 'Down'), /tried 2 times.*500 \(Down\)/, 2],
    ['a token that never works', () => createApiError(401, 'No'), /401/, 2],
    [
      'an exhausted quota',
      () => createApiError(429, 'Slow down', {}, { reason: 'QUOTA_EXCEEDED' }),
      /quota is exhausted/,
      1,
    ],
    ['a wait of hours', () => createApiError(429, 'Slow down', { 'retry-after': '7200' }), /in 7200 seconds/, 1],
    ['an error sent as a success', () => ({ body: createApiError(500, 'Down').body }), /not a page of tracks/, 1],
    ['an empty body', () => ({ body: '' }), /0 JSON documents/, 2],
    ['an empty page', overridePage({ items: [] }), /earlier snapshot is kept/, 1],
    ['a page at another offset', overridePage({ offset: 0 }), /offset 0 in place of the requested 10/, 1],
    [
      'a paging link that does not advance',
      (response) => overridePage({ next: response.body.tracks.next.replace('=20', '=10') })(response),
      /does not advance/,
      1,
    ],
    ['an oversized response', () => ({ body: ' '.repeat(17 << 20) }), /limit of 16 MiB/, 1],
  ])('%s', async (_name, change, problem, attempts) => {
    const [api, landing] = [await startMockServer(), createDirectory()];
    const [{ file }] = await fetchFromServer(api, { landing });
    const originalContent = readFileSync(file, 'utf8');
    Object.assign(api, { modifyResponse: modifySecondPage(change), requests: [] });
    expect(await fetchFromServer(api, { landing })).toMatchObject([{ problem: expect.stringMatching(problem) }]);
    expect(api.requests).toHaveLength(1 + attempts);
    expect(readFileSync(file, 'utf8')).toBe(originalContent);
    expect(await listLanding(landing)).toHaveLength(1);
  });
});

test('a request with no response times out', async () => {
  const results = await fetchFromServer(await startMockServer({ modifyResponse: () => 'hang' }), {
    timeoutSeconds: 0.2,
  });
  expect(results).toMatchObject([{ problem: expect.stringMatching(/tried 2 times.*timeout/) }]);
});

test('neither a paging link nor a redirect takes the token to another origin', async () => {
  const other = await startMockServer();
  const next = `${other.config.apiUrl}/search?offset=10`;
  const linking = await startMockServer({
    modifyResponse: ({ body }) => ({ body: { tracks: { ...body.tracks, next } } }),
  });
  const redirecting = await startMockServer({
    modifyResponse: () => ({ status: 302, headers: { location: next }, body: '' }),
  });
  expect(await fetchFromServer(linking)).toMatchObject([
    { problem: expect.stringContaining('paging link has the origin') },
  ]);
  expect(await fetchFromServer(redirecting)).toMatchObject([{ problem: expect.stringContaining('302') }]);
  expect(other.requests).toEqual([]);
});

test.each([{ apiUrl: 'http://example.invalid/v1' }, { genres: ['../up'] }, { playlists: { mix: ['../me'] } }])(
  'the config refuses %j',
  (settings) => expect(v.is(spotifyConfig, settings)).toBe(false),
);

describe('millrace spotify fetch', () => {
  async function runFetchCommand(api, secret) {
    const cwd = createDirectory({
      'millrace.yaml': JSON.stringify({ spotify: { ...api.config, retries: 0 } }),
      '.env': `\ufeffSPOTIFY_CLIENT_ID=${CREDENTIALS.id}\r\nSPOTIFY_SECRET="${secret}"\r\n`,
    });
    return { cwd, ...(await runMillrace(['spotify', 'fetch'], { cwd, all: true })) };
  }

  test('lands the genres that it can, and fails for the others', async () => {
    const api = await startMockServer();
    api.modifyResponse = (response, url) =>
      url.search.includes('j-rock') ? { body: { tracks: { ...response.body.tracks, items: [] } } } : response;
    const { cwd, exitCode, all } = await runFetchCommand(api, CREDENTIALS.secret);
    expect(exitCode).toBe(3);
    expect(all).toContain('j-rock: Spotify lists no tracks');
    expect(all).not.toMatch(/mock-secret|token-0/);
    expect(readdirSync(join(cwd, 'landing/spotify'))).toEqual(['j-pop', 'k-pop']);
  });

  test.each([
    ['wrong-secret', /invalid_client.*Check SPOTIFY_CLIENT_ID/],
    ['', /Put SPOTIFY_CLIENT_ID and SPOTIFY_SECRET in .env/],
  ])('reports the error for the secret "%s"', async (secret, message) => {
    const { exitCode, all } = await runFetchCommand(await startMockServer(), secret);
    expect(exitCode).toBe(2);
    expect(all).toMatch(message);
    expect(all).not.toContain('wrong-secret');
  });
});
