import { chmodSync, chownSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll } from 'vitest';
import { getPackagePath } from '../../src/support/package-root.ts';
import { isolatedEnv } from '../support/cli.ts';

const NOBODY = 65_534;
const account = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
const root = mkdtempSync('/var/tmp/millrace-user-');
afterAll(() => rmSync(root, { recursive: true, force: true }));

/** The user's home: empty, and in a path with a space. */
export const home = join(root, 'Zoë Doe');
mkdirSync(home);
chmodSync(root, 0o755);
for (const directory of [root, home]) chownSync(directory, account.uid ?? -1, account.gid ?? -1);

const inherited = Object.keys(process.env).filter((name) => /^(npm_|XDG_|VITEST|NODE_ENV$|NODE_PATH$)/.test(name));
const env = {
  ...Object.fromEntries(inherited.map((name) => [name, undefined])),
  ...isolatedEnv,
  HOME: home,
  MILLRACE_HOME: undefined,
  // Java takes the home directory from the account, and nobody has none.
  MAVEN_OPTS: `-Duser.home=${root}`,
};

/** Runs a script as a user who is not root, in their home, and returns its stdout. It rejects on failure. */
export async function runAsUser(script) {
  return (await execa('bash', ['-euo', 'pipefail', '-c', script], { ...account, env, cwd: home })).stdout;
}

/** Creates `origin` in the user's home: a git repository of the files in this checkout. */
export async function createUserRepository() {
  await runAsUser('mkdir origin');
  await execa('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], { cwd: getPackagePath() })
    .pipe('tar', ['-c', '--null', '--ignore-failed-read', '-T', '-'], { cwd: getPackagePath(), buffer: false })
    .pipe('tar', ['-x', '-C', join(home, 'origin')], account);
  await runAsUser(
    'cd origin; git init -q; git add .; git -c user.name=test -c user.email=test@localhost commit -qm copy',
  );
}

/** Checks that `millrace`, installed in the directory `app`, runs the pipeline and a job that fits its published types. */
export const SMOKE_TEST_SCRIPT = `
  cd app
  npx millrace generate --rows 5000 >log.csv
  npx millrace run log.csv
  npx millrace sql 'select count(*) as days from daily'
  npx millrace job new words >/dev/null
  node words.test.ts >/dev/null
  npm install --silent typescript
  npx tsc -p .
  echo 'mill race mill' >text.txt
  npx millrace job run words.ts --input text.txt`;

/** The expected stdout of the smoke test. */
export const SMOKE_TEST_OUTPUT = 'days\n9\nmill\t2\nrace\t1';

/** Installs the package into a new project, `app`. */
export function installInApp(source) {
  return runAsUser(`mkdir app; cd app; echo '{"type": "module"}' >package.json; npm install --silent ${source}`);
}
