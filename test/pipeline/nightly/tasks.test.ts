import { appendFileSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { createDirectory, runMillrace } from '../../support/cli.ts';
import { createSnapshotFiles, generateShopLog, readRunRecord } from '../../support/shop.ts';

const createProject = (config = {}, files = {}) =>
  createDirectory({
    'logs/a.csv': generateShopLog(),
    'millrace.yaml': JSON.stringify({ input: 'logs', out: 'out', nightly: { settleSeconds: 0 }, ...config }),
    ...files,
  });
const prepare = (cwd, task, params = {}, run = 'a run') =>
  runMillrace(['nightly', 'prepare', task, `--run=${run}`, `--params=${JSON.stringify(params)}`], { cwd });
const getDecision = async (...request) => JSON.parse((await prepare(...request)).stdout);

test('the DAG has the stage graph, with the input tasks before it and the validation after jobs', async () => {
  const tasks = JSON.parse((await runMillrace(['nightly', 'tasks'])).stdout);
  expect(tasks.map(({ id, needs }) => `${id}: ${needs.join(' ')}`)).toEqual([
    'fetch_spotify: ',
    'wait_for_input: fetch_spotify',
    'plan: wait_for_input',
    'jobs: plan',
    'freshness: jobs',
    'user-jobs: jobs freshness',
    'hive: jobs freshness',
    'spark: hive',
    'spotify: plan',
    'dbt: spotify',
    'gate: jobs user-jobs hive spark spotify dbt freshness',
    'publish: gate',
    'lake: publish',
  ]);
});

test('without input it skips the task instead of running the demo', async () => {
  expect((await getDecision(createProject({ input: [] }), 'publish')).skip).toContain('No input is configured');
});

test('with only snapshots, the event stages are skipped', async () => {
  const cwd = createProject({ input: [], spotify: { landing: 'snapshots' } }, createSnapshotFiles());
  expect(await getDecision(cwd, 'jobs')).toEqual({ skip: 'No `input` is configured.' });
  expect(await getDecision(cwd, 'spotify')).toEqual({
    arguments: ['--until=spotify', '--resume', '--concurrent', `--out=${cwd}/out`, '--'],
  });
});

test('Spotify is fetched only with credentials, and never for a run with parameters', async () => {
  const cwd = createProject();
  expect((await getDecision(cwd, 'fetch_spotify')).skip).toContain('SPOTIFY_CLIENT_ID');
  writeFileSync(join(cwd, '.env'), 'SPOTIFY_CLIENT_ID=a\nSPOTIFY_SECRET=b\n');
  expect(await getDecision(cwd, 'fetch_spotify')).toEqual({ arguments: [] });
  expect(await getDecision(cwd, 'fetch_spotify', { to: '2024-03-02' })).toHaveProperty('skip');
});

test('Spark is left out with Hive', async () => {
  expect((await getDecision(createProject({ engine: 'hadoop', skip: ['hive'] }), 'spark')).skip).toContain(
    'needs hive',
  );
});

test('a run with parameters takes them as text, and writes to a directory of its own', async () => {
  const name = "--out=it's $(here); 1.csv";
  const cwd = createProject({}, { [name]: generateShopLog({ users: 6 }) });
  const { arguments: commandArguments } = await getDecision(
    cwd,
    'publish',
    { input: [name], from: null, to: '2024-03-02' },
    '../a b',
  );
  expect(await runMillrace(['run', ...commandArguments], { cwd })).toMatchObject({ exitCode: 0 });
  const out = commandArguments.find((word) => word.startsWith('--out=')).slice('--out='.length);
  expect(dirname(out)).toBe(join(cwd, 'out/manual'));
  expect(readRunRecord(out, 'latest')).toMatchObject({ inputs: [{ name }], settings: { to: '2024-03-02' } });
  expect(readdirSync(join(cwd, 'out'))).toEqual(['manual']);
});

test("the trigger's form may give several lines as one string, and the publish task posts warnings", async () => {
  const cwd = createProject({}, { 'b.csv': generateShopLog() });
  const { arguments: commandArguments } = await getDecision(cwd, 'publish', { input: 'logs\r\nb.csv\n' });
  expect(commandArguments.slice(-3)).toEqual(['--', 'logs', 'b.csv']);
  expect(commandArguments).toContain('--notify=warnings');
});

test.for([
  [{ from: 'yesterday' }, 'from: expected a day'],
  [{ input: '-' }, 'no standard input'],
  [{ input: 'nothing.csv' }, 'nothing.csv: no such file'],
])('refuses the parameters %j', async ([params, message]) => {
  const result = await prepare(createProject(), 'wait_for_input', params);
  expect(result).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(message) });
});

test('waits while a file grows, but not for an excluded one', async () => {
  const cwd = createProject({ exclude: ['*.part'], nightly: { settleSeconds: 0.3 } });
  const growing = new Set(['logs/b.csv', 'logs/c.part']);
  const grow = () => growing.forEach((file) => void appendFileSync(join(cwd, file), '\n'));
  using _writer = setInterval(grow, 10);
  const waiting = prepare(cwd, 'wait_for_input');
  waiting.stderr.on('data', (text) => String(text).includes('Still changing') && growing.delete('logs/b.csv'));
  const { exitCode, stderr } = await waiting;
  expect({ exitCode, growing: [...growing] }).toEqual({ exitCode: 0, growing: ['logs/c.part'] });
  expect(stderr).toMatch(/Still changing: .*b\.csv$/);
});

test.for([
  [5, 0, 'stopped'],
  [2, 2, 'bad_input'],
])('an event of three hours ago against a limit of %i', async ([maxAgeHours, exitCode, verdict]) => {
  const newest = `99,1,1,pv,${Math.floor(Date.now() / 1000) - 3 * 3600}\n`;
  const cwd = createProject({ nightly: { maxAgeHours } }, { 'logs/b.csv': newest });
  await runMillrace(['run', '--until=jobs'], { cwd });
  expect(await prepare(cwd, 'freshness')).toMatchObject({ exitCode, stderr: expect.stringMatching(/is 3h.* old/) });
  const [id] = readdirSync(join(cwd, 'out/runs'));
  expect(readRunRecord(cwd, 'out/runs', id).verdict).toBe(verdict);
  expect(existsSync(join(cwd, 'out/latest'))).toBe(false);
});

test('the applied settings are private, hold no credentials, and survive a setup from another directory', async () => {
  const home = createDirectory({ 'cluster.json': JSON.stringify({ format: 1, services: ['scheduler'] }) });
  const apply = (cwd) =>
    runMillrace(['nightly', 'apply'], { cwd, env: { MILLRACE_HOME: home, SPOTIFY_SECRET: 'hush' } });
  const directory = createProject({ timezone: 'asia/tokyo' });
  await apply(directory);
  expect((await apply(createDirectory())).stderr).toContain(`at 03:00 Asia/Tokyo in ${directory}`);
  expect(await apply(createProject({ nightly: { timezone: '+09:00' } }))).toMatchObject({ exitCode: 2 });
  expect(readFileSync(join(home, 'nightly.json'), 'utf8')).not.toContain('hush');
  expect(statSync(join(home, 'nightly.json')).mode & 0o777).toBe(0o600);
});
