import { RunError } from '../support/errors.ts';
import type { SpotifyConfig } from './config.ts';
import type { Credentials } from './credentials.ts';
import { readRefreshToken } from './refresh-token.ts';
import { NonRetryableError, type SpotifyResponse, sendRequest } from './request.ts';
import { requestAppToken, requestUserToken } from './tokens.ts';

const PLAYLIST_REMEDIES: Record<number, string> = {
  401: "Spotify gives a playlist's items only to a logged-in user: run `millrace spotify login`",
  403: "Check that the logged-in user is on the app's list of users, and owns the playlist or collaborates on it",
};

/** Sends a GET request to the Web API. */
export type SpotifyClient = (url: URL) => Promise<SpotifyResponse>;

/** A client that reads playlists with the user's token if there is a login, and all else with the app's. */
export function createClient(credentials: Credentials, config: SpotifyConfig): SpotifyClient {
  const { origin } = new URL(config.apiUrl);
  const appClient = createTokenClient(() => requestAppToken(credentials, config), config);
  const userClient = createTokenClient(() => requestUserToken(credentials, config), config);

  return async (url) => {
    if (url.origin !== origin) throw new RunError(`A paging link has the origin ${url.origin}: expected ${origin}`);
    if (!url.pathname.includes('/playlists/')) return appClient(url);
    try {
      return await (readRefreshToken(credentials.directory) ? userClient : appClient)(url);
    } catch (error) {
      const remedy = error instanceof NonRetryableError && PLAYLIST_REMEDIES[error.status];
      throw remedy ? new RunError(`${error.message}. ${remedy}.`) : error;
    }
  };
}

/** Requests a token for the first request, and a new one after a 401. */
function createTokenClient(requestToken: () => Promise<string>, config: SpotifyConfig): SpotifyClient {
  let token: string | undefined;
  const sendAuthorizedRequest = async (url: URL): Promise<SpotifyResponse> => {
    token ??= await requestToken();
    return sendRequest(url, { headers: { authorization: `Bearer ${token}` } }, config);
  };

  return async (url) => {
    try {
      return await sendAuthorizedRequest(url);
    } catch (error) {
      if (!(error instanceof NonRetryableError && error.status === 401)) throw error;
      token = undefined;
      return sendAuthorizedRequest(url);
    }
  };
}
