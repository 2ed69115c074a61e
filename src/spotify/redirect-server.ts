import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getErrorMessage, RunError } from '../support/errors.ts';

/** Spotify accepts plain HTTP only for a loopback address, and not for the name `localhost`. */
const HOST = '127.0.0.1';
const CALLBACK_PATH = '/callback';
const HEADERS = { 'content-type': 'text/plain; charset=utf-8', 'cache-control': 'no-store', connection: 'close' };

/** A server on loopback that receives the browser's redirect after an authorization. */
export interface RedirectServer extends Disposable {
  redirectUri: string;
  /** Resolves to the query of the first redirect that has the expected `state`, once it has been answered. */
  query: Promise<URLSearchParams>;
}

/** Listens on `port`, or on a free one if it is 0. A request with another `state` is refused, and does not end the wait. */
export async function startRedirectServer(port: number, state: string): Promise<RedirectServer> {
  const { promise: query, resolve } = Promise.withResolvers<URLSearchParams>();
  const server = createServer((request, response) => {
    const url = URL.parse(request.url ?? '', `http://${HOST}`);
    if (url?.pathname !== CALLBACK_PATH) response.writeHead(404, HEADERS).end('Not found.\n');
    else if (url.searchParams.get('state') !== state)
      response.writeHead(400, HEADERS).end('The parameter "state" is not that of the current login.\n');
    else {
      response.once('close', () => resolve(url.searchParams));
      response.writeHead(200, HEADERS).end('Close this page. The terminal shows the result of the login.\n');
    }
  }).listen(port, HOST);
  await once(server, 'listening').catch((error) => {
    throw new RunError(`Cannot listen on ${HOST}:${port}: ${getErrorMessage(error)}. Set spotify.redirectPort.`);
  });
  return {
    redirectUri: `http://${HOST}:${(server.address() as AddressInfo).port}${CALLBACK_PATH}`,
    query,
    [Symbol.dispose]: () => server.close().closeAllConnections(),
  };
}
