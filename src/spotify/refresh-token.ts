import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { writeFileAtomicallySync } from '../storage/atomic-file.ts';
import { acquireLock } from '../support/lock.ts';

/** The file of the refresh token, under the directory that holds `.env`. */
export function getRefreshTokenPath(directory: string): string {
  return resolve(directory, '.spotify', 'refresh-token');
}

/** The stored refresh token, if a user has logged in. */
export function readRefreshToken(directory: string): string | undefined {
  const path = getRefreshTokenPath(directory);
  return existsSync(path) ? readFileSync(path, 'utf8').trim() : undefined;
}

/** Replaces the refresh token atomically, in a file that only the owner reads. The caller holds the lock. */
export function writeRefreshToken(directory: string, token: string): void {
  writeFileAtomicallySync(getRefreshTokenPath(directory), `${token}\n`, 0o600);
}

/** Calls `work` while no other process uses the refresh token. It creates the token's directory, which Git ignores. */
export async function withRefreshTokenLock<Result>(directory: string, work: () => Promise<Result>): Promise<Result> {
  const tokenDirectory = join(getRefreshTokenPath(directory), '..');
  mkdirSync(tokenDirectory, { recursive: true, mode: 0o700 });
  writeFileSync(join(tokenDirectory, '.gitignore'), '*\n');
  using _lock = await acquireLock(join(tokenDirectory, 'lock'));
  return await work();
}
