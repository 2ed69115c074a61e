import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { afterAll } from 'vitest';
import { getPackagePath } from '../../src/support/package-root.ts';

const root = mkdtempSync(join(tmpdir(), 'millrace-test-'));
afterAll(() => rmSync(root, { recursive: true, force: true }));

/** A new directory holding the given files, removed after the test file. */
export function createDirectory(files = {}) {
  const directory = mkdtempSync(join(root, 'case-'));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    writeFileSync(join(directory, name), content);
  }
  return directory;
}

/** An environment that refers to no cluster, config or account of this machine. */
export const isolatedEnv = {
  MILLRACE_HOME: join(root, 'home'),
  MILLRACE_CONFIG: undefined,
  MILLRACE_OUT: undefined,
  HADOOP_HOME: undefined,
  HADOOP_CONF_DIR: undefined,
  SPOTIFY_CLIENT_ID: undefined,
  SPOTIFY_SECRET: undefined,
};

/** Runs the built command. It resolves whatever the exit status. */
export function runMillrace(args, { env = {}, ...options } = {}) {
  return execa(process.execPath, [getPackagePath('dist/cli/main.mjs'), ...args], {
    cwd: root,
    reject: false,
    env: { ...isolatedEnv, ...env },
    ...options,
  });
}
