import { hash } from 'node:crypto';

export const CREDENTIALS = { id: 'mock-id', secret: 'mock-secret' };

const createTokenError = (error, description) => ({ status: 400, body: { error, error_description: description } });

/** Spotify's accounts service. A code and a refresh token are each valid once, and only the newest access token is valid. */
export function createMockAccounts() {
  const accounts = { tokens: [], userTokens: [], refreshToken: undefined, isDenied: false };
  const authorizations = new Map();

  function handleAuthorizeRequest(url) {
    const query = Object.fromEntries(url.searchParams);
    const isValid =
      query.client_id === CREDENTIALS.id &&
      query.response_type === 'code' &&
      query.code_challenge_method === 'S256' &&
      query.scope.split(' ').includes('playlist-read-private') &&
      query.redirect_uri.startsWith('http://127.0.0.1:');
    if (!isValid) return createTokenError('invalid_request', 'Invalid authorization request');
    const code = `code-${crypto.randomUUID()}`;
    authorizations.set(code, query);
    const result = accounts.isDenied ? { error: 'access_denied' } : { code };
    const location = `${query.redirect_uri}?${new URLSearchParams({ ...result, state: query.state })}`;
    return { status: 302, headers: { location }, body: '' };
  }

  function isValidGrant({ grant_type, code, code_verifier = '', redirect_uri, refresh_token }) {
    if (grant_type === 'refresh_token') return refresh_token === accounts.refreshToken;
    const authorization = authorizations.get(code);
    authorizations.delete(code);
    return (
      grant_type === 'authorization_code' &&
      /^[\w.~-]{43,128}$/.test(code_verifier) &&
      authorization?.code_challenge === hash('sha256', code_verifier, 'base64url') &&
      authorization.redirect_uri === redirect_uri
    );
  }

  function handleTokenRequest(request, body) {
    const form = Object.fromEntries(new URLSearchParams(body));
    const createResponse = (fields) => ({ body: { ...fields, token_type: 'Bearer', expires_in: 3600 } });
    if (form.grant_type === 'client_credentials') {
      if (request.headers.authorization !== `Basic ${btoa(`${CREDENTIALS.id}:${CREDENTIALS.secret}`)}`)
        return createTokenError('invalid_client', 'Invalid client');
      accounts.tokens.push(`token-${accounts.tokens.length}`);
      return createResponse({ access_token: accounts.tokens.at(-1) });
    }
    if (form.client_id !== CREDENTIALS.id) return createTokenError('invalid_client', 'Invalid client');
    if (!isValidGrant(form)) return createTokenError('invalid_grant', 'Invalid grant');
    accounts.userTokens.push(`user-token-${accounts.userTokens.length}`);
    accounts.refreshToken = `refresh-token-${accounts.userTokens.length}`;
    return createResponse({ access_token: accounts.userTokens.at(-1), refresh_token: accounts.refreshToken });
  }

  return Object.assign(accounts, { handleAuthorizeRequest, handleTokenRequest });
}
