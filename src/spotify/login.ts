import { hash, randomBytes } from 'node:crypto';
import { raceWithSignal } from '../support/abortable.ts';
import { InputError, RunError } from '../support/errors.ts';
import { escapeControlCharacters } from '../support/printable.ts';
import type { SpotifyConfig } from './config.ts';
import type { Credentials } from './credentials.ts';
import { startRedirectServer } from './redirect-server.ts';
import { withRefreshTokenLock, writeRefreshToken } from './refresh-token.ts';
import { requestToken } from './tokens.ts';

const SCOPES = ['playlist-read-private', 'playlist-read-collaborative'];
const TIMEOUT_MINUTES = 10;

/**
 * Runs the authorization code flow with PKCE (RFC 7636), and stores the refresh token. `onUrl` gets the address that the
 * user must open in a browser.
 */
export async function logIn(
  { id, directory }: Credentials,
  config: SpotifyConfig,
  onUrl: (url: URL) => void,
): Promise<void> {
  const [state, verifier] = [randomBytes(16), randomBytes(48)].map((bytes) => bytes.toString('base64url'));
  using server = await startRedirectServer(config.redirectPort, state);
  const client = { client_id: id, redirect_uri: server.redirectUri };
  const url = new URL(config.authorizeUrl);
  url.search = String(
    new URLSearchParams({
      ...client,
      response_type: 'code',
      scope: SCOPES.join(' '),
      state,
      code_challenge_method: 'S256',
      code_challenge: hash('sha256', verifier, 'base64url'),
    }),
  );
  onUrl(url);

  const query = await raceWithSignal(server.query, AbortSignal.timeout(TIMEOUT_MINUTES * 60_000)).catch(() => {
    throw new RunError(`No redirect reached ${server.redirectUri} within ${TIMEOUT_MINUTES} minutes.`);
  });
  const code = query.get('code');
  if (!code)
    throw new InputError(
      `Spotify did not authorize the app: ${escapeControlCharacters(query.get('error') ?? 'no code')}`,
    );
  const form = { ...client, grant_type: 'authorization_code', code, code_verifier: verifier };
  await withRefreshTokenLock(directory, async () => {
    const { refresh_token } = await requestToken(form, config);
    if (!refresh_token) throw new RunError("Spotify's token response has no refresh_token");
    writeRefreshToken(directory, refresh_token);
  });
}
