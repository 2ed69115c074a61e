import { existsSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { parseEnv } from 'node:util';

export interface Credentials {
  id: string;
  secret: string;
  /** The directory of `.env`, under which the refresh token is stored. */
  directory: string;
}

/** From the environment, else from `.env`. The file is not loaded into the environment, where child processes would inherit it. */
export function findCredentials(file = '.env'): Credentials | undefined {
  const fileVariables = existsSync(file) ? parseEnv(readFileSync(file, 'utf8').trimStart()) : {};
  const id = process.env.SPOTIFY_CLIENT_ID || fileVariables.SPOTIFY_CLIENT_ID;
  const secret = process.env.SPOTIFY_SECRET || fileVariables.SPOTIFY_SECRET;
  return id && secret ? { id, secret, directory: dirname(file) } : undefined;
}
