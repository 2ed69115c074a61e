import { once } from 'node:events';
import { request } from 'node:http';
import { expect, test } from 'vitest';
import { getHttpAddress } from '../../src/cluster/home.ts';
import { ensureStarted } from '../../src/cluster/index.ts';
import { getSecret } from '../../src/cluster/secrets.ts';
import { cluster } from '../support/cluster.ts';

await ensureStarted(cluster, ['superset']);
const address = getHttpAddress(cluster, 'superset');
const FORM_TYPE = 'application/x-www-form-urlencoded';

/** Unlike `fetch`, this sets no `Sec-Fetch-Mode`. The body is sent when `finish` is called. */
function startRequest(path, headers = {}, body = '') {
  const formHeaders = body && { 'content-type': FORM_TYPE, 'content-length': body.length };
  const outgoing = request(address + path, { method: body ? 'POST' : 'GET', headers: { ...headers, ...formHeaders } });
  outgoing.flushHeaders();
  const finish = async () => {
    const [response] = await once(outgoing.end(body), 'response');
    const text = Buffer.concat(await response.toArray()).toString();
    return { status: response.statusCode, cookie: response.headers['set-cookie']?.[0].split(';')[0], text };
  };
  return { finish };
}

const sendRequest = (...args) => startRequest(...args).finish();

async function openLoginForm() {
  const { cookie, text } = await sendRequest('/login/');
  const [, token] = /id="csrf_token"\s+value="([^"]+)"/.exec(text);
  const startSignIn = (password, headers = {}) =>
    startRequest(
      '/login/',
      { cookie, ...headers },
      `${new URLSearchParams({ username: 'admin', password, csrf_token: token })}`,
    );
  return { cookie, startSignIn };
}

test('a request that overlaps the sign-in neither replaces its cookie nor restores the old session', async () => {
  const { cookie: oldCookie, startSignIn } = await openLoginForm();
  // It loads the old session, waits for its body, and then stores an error message in the session.
  const overlapping = startSignIn('incorrect', { 'sec-fetch-mode': 'cors' });
  const { cookie } = await startSignIn(getSecret(cluster, 'superset-admin')).finish();
  expect((await overlapping.finish()).cookie).toBeUndefined();
  expect((await sendRequest('/login/', { cookie: oldCookie, 'sec-fetch-mode': 'cors' })).cookie).toBeUndefined();
  expect((await sendRequest('/api/v1/me/', { cookie })).status).toBe(200);

  const navigation = await sendRequest('/login/', { cookie: oldCookie, 'sec-fetch-mode': 'navigate' });
  expect(navigation.cookie).toMatch(/^superset_session=./);
  expect(navigation.cookie).not.toBe(oldCookie);
});
