import * as v from 'valibot';
import { InputError, RunError } from '../support/errors.ts';
import type { SpotifyConfig } from './config.ts';
import type { Credentials } from './credentials.ts';
import { readRefreshToken, withRefreshTokenLock, writeRefreshToken } from './refresh-token.ts';
import { NonRetryableError, sendRequest } from './request.ts';

const tokenSchema = v.pipe(v.string(), v.regex(/^[\x21-\x7e]+$/));
const responseSchema = v.object({ access_token: tokenSchema, refresh_token: v.nullish(tokenSchema) });

type TokenResponse = v.InferOutput<typeof responseSchema>;

/** Requests an access token with the app's own credentials. It belongs to no user. */
export async function requestAppToken({ id, secret }: Credentials, config: SpotifyConfig): Promise<string> {
  const authorization = `Basic ${Buffer.from(`${id}:${secret}`).toString('base64')}`;
  const response = await requestToken({ grant_type: 'client_credentials' }, config, { authorization }).catch(
    (error) => {
      throw isRefusal(error) ? new InputError(`${error.message}. Check SPOTIFY_CLIENT_ID and SPOTIFY_SECRET.`) : error;
    },
  );
  return response.access_token;
}

/** Requests an access token with the stored refresh token, and stores the one that replaces it. */
export function requestUserToken({ id, directory }: Credentials, config: SpotifyConfig): Promise<string> {
  // A refresh token may be valid only once, so concurrent fetches must not send the same one.
  return withRefreshTokenLock(directory, async () => {
    const form = { grant_type: 'refresh_token', refresh_token: readRefreshToken(directory) ?? '', client_id: id };
    const response = await requestToken(form, config).catch((error) => {
      if (!isRefusal(error)) throw error;
      throw new RunError(`${error.message}. The login has expired or was revoked: run \`millrace spotify login\`.`);
    });
    if (response.refresh_token) writeRefreshToken(directory, response.refresh_token);
    return response.access_token;
  });
}

/** Posts a form to the token endpoint. */
export async function requestToken(
  form: Record<string, string>,
  config: SpotifyConfig,
  headers: Record<string, string> = {},
): Promise<TokenResponse> {
  const init = { method: 'POST', headers, body: new URLSearchParams(form) };
  const { json } = await sendRequest(new URL(config.tokenUrl), init, config);
  if (!v.is(responseSchema, json)) throw new RunError("Spotify's token response has no access_token");
  return json;
}

function isRefusal(error: unknown): error is NonRetryableError {
  return error instanceof NonRetryableError && [400, 401].includes(error.status);
}
