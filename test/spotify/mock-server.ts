import assert from 'node:assert';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { Ajv } from 'ajv';
import { onTestFinished } from 'vitest';
import { createSyntheticPage } from '../../src/datasets/spotify/synthetic.ts';
import { createMockAccounts } from './mock-accounts.ts';
import schema from './web-api.schema.json' with { type: 'json' };

export { CREDENTIALS } from './mock-accounts.ts';

const responseValidator = new Ajv({ schemas: [schema], allowUnionTypes: true });
const queryValidator = new Ajv({ schemas: [schema], allowUnionTypes: true, coerceTypes: true });

/** An error as the API sends it. */
export function createApiError(status, message, headers = {}, extraFields = {}) {
  return { status, headers, body: assertConforms('error', { error: { status, message, ...extraFields } }) };
}

/**
 * A Web API on loopback, for one test. It validates requests and its own responses against the schema. `modifyResponse` may replace a response
 * (`{status, headers, body}`), or return 'hang' or 'drop'.
 */
export async function startMockServer({ total = 25, modifyResponse = (reply, _url) => reply } = {}) {
  const accounts = createMockAccounts();
  const api = { total, modifyResponse, accounts, requests: [], sent: [], config: undefined };

  function handlePageRequest(request, url) {
    const [isApp, isUser] = [accounts.tokens, accounts.userTokens].map(
      (tokens) => tokens.length > 0 && request.headers.authorization === `Bearer ${tokens.at(-1)}`,
    );
    if (!isApp && !isUser) return createApiError(401, 'Invalid access token');
    const kind = url.pathname === '/v1/search' ? 'search' : 'playlist';
    if (kind === 'playlist' && !/^\/v1\/playlists\/\w{22}\/items$/.test(url.pathname))
      return createApiError(404, 'Not found');
    if (kind === 'playlist' && !isUser) return createApiError(401, 'Valid user authentication required');
    const query = Object.fromEntries(url.searchParams);
    if (!queryValidator.validate(`web-api#/$defs/${kind}Query`, query))
      return createApiError(400, queryValidator.errorsText());
    const { offset = 0, limit = 5 } = query;
    if (kind === 'search' && offset + limit > 1000) return createApiError(400, 'Limit and offset exceed 1000');
    const next = new URL(url);
    next.searchParams.set('offset', offset + limit);
    const page = createSyntheticPage({ seed: 1, day: 0, offset, limit, total: api.total });
    page.next = offset + limit < api.total ? next.href : null;
    const body = kind === 'search' ? { tracks: page } : { ...page, items: page.items.map((item) => ({ item })) };
    return { body: assertConforms(kind, body) };
  }

  const server = createServer(async (request, response) => {
    const url = new URL(request.url, `http://${request.headers.host}`);
    const isApiRequest = url.pathname.startsWith('/v1/');
    if (isApiRequest) api.requests.push(url);
    const reply = isApiRequest
      ? api.modifyResponse(handlePageRequest(request, url), url)
      : url.pathname === '/authorize'
        ? accounts.handleAuthorizeRequest(url)
        : accounts.handleTokenRequest(request, await text(request));
    if (reply === 'hang') return;
    if (reply === 'drop') return request.socket.destroy();
    const body = typeof reply.body === 'string' ? reply.body : JSON.stringify(reply.body, null, 1);
    if (isApiRequest) api.sent.push(body);
    response.writeHead(reply.status ?? 200, reply.headers).end(body);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const origin = `http://127.0.0.1:${server.address().port}`;
  api.config = { apiUrl: `${origin}/v1`, tokenUrl: `${origin}/api/token`, authorizeUrl: `${origin}/authorize` };
  return api;
}

function assertConforms(kind, body) {
  assert(responseValidator.validate(`web-api#/$defs/${kind}`, body), responseValidator.errorsText());
  return body;
}
