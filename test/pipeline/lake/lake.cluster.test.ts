// The tests share one output directory on the cluster, and run in order.
import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { getAddresses } from '../../../src/cluster/index.ts';
import { SPOTIFY_TABLES } from '../../../src/datasets/spotify/tables.ts';
import { runDbt } from '../../../src/engines/dbt/run.ts';
import { getSchemaSuffix } from '../../../src/engines/hadoop/schema-suffix.ts';
import { executeTrino } from '../../../src/engines/trino/client.ts';
import { writeSyntheticLog } from '../../../src/events/synthetic/log.ts';
import { listHistory, readLatestRun } from '../../../src/pipeline/runs/history.ts';
import { getPackagePath } from '../../../src/support/package-root.ts';
import { AWKWARD, EVERY_SHAPE, LANDING, lines, search, track } from '../../jobs/spotify-responses.ts';
import { createDirectory, isolatedEnv } from '../../support/cli.ts';
import { cluster, ownClusterEnv, runMillraceOnCluster } from '../../support/cluster.ts';
import { faultTest } from '../../support/fault-test.ts';
import { readParquet } from '../../support/parquet.ts';
import { hdfs } from '../../support/yarn.ts';

const manySmallFiles = Array.from({ length: 60 }, (_, n) => [
  `g${n}/2025-03-01/a.json`,
  lines(search([track(`t${n}`, n)])),
]);
const landing = createDirectory({
  ...LANDING,
  'k-pop/2025-03-01/a.json': lines(track('w', 9, [['w', `${AWKWARD}\0\ud83d`]], { name: AWKWARD })),
  ...Object.fromEntries(manySmallFiles),
});
const work = createDirectory({
  'millrace.yaml': 'keep: 2\nspotify: {minPopularity: 1}\nmetrics: [fees.ts]\nmodels: [typed.sql]',
  'fees.ts': `import { defineMetric } from 'millrace';
    export default defineMetric({
      name: 'fees',
      columns: { code: 'text', events: 'count', fee: 'money' },
      key: ['code'],
      mapUser: (events, emit) => emit({ code: '=007', events: events.length, fee: 0.01 }),
    });`,
  'typed.sql': "select code, fee / 2 as half, timestamp '2024-03-01 10:00:00.25' as moment from fees",
});
const out = join(work, 'out');
const suffix = getSchemaSuffix(out);

const trino = (sql) =>
  executeTrino({ url: getAddresses(cluster).trino, user: 'millrace', schema: `gold${suffix}` }, sql);
/** The number of rows that each snapshot of an Iceberg table added. */
const listSnapshots = (table) =>
  trino(
    `select cast(element_at(summary, 'added-records') as integer) from lake${suffix}."${table}$snapshots" order by committed_at`,
  );
const newest = () => listHistory(out)[0];
const published = (table) => readFileSync(join(out, 'latest', `${table}.csv`), 'utf8');

async function millrace(...args) {
  const result = await runMillraceOnCluster([...args, '--out', out], { cwd: work, stripFinalNewline: false });
  expect(result.exitCode, result.stderr).toBe(0);
  return result.stdout;
}

async function runEventsLocally(rows) {
  const log = join(work, `${rows}.csv`);
  await writeSyntheticLog(log, { rows, seed: rows });
  await millrace('run', log, '--engine', 'local');
  return newest();
}

test('dbt agrees with the job on YARN', async () => {
  await millrace('run', '--spotify', landing);
  const ofDbt = newest().checks.filter(({ name }) => name.startsWith('dbt_'));
  expect(ofDbt.map(({ status }) => status)).toEqual(Array(8).fill('passed'));
  const local = join(work, 'local');
  await runMillraceOnCluster(['run', '--spotify', landing, '--engine', 'local', '--out', local], { cwd: work });
  for (const table of SPOTIFY_TABLES.map(({ name }) => name)) {
    expect(published(table)).toBe(readFileSync(join(local, 'latest', `${table}.csv`), 'utf8'));
    expect(published(`engines/dbt/${table}`)).toBe(published(table));
  }
});

test('HDFS holds the responses one a line, and otherwise unchanged', async () => {
  const held = await trino(
    `select response from hive.dbt${suffix}_landing.lines where "$path" like '%/2025-03-02.j-pop.%'`,
  );
  expect(held.map(([line]) => JSON.parse(line))).toEqual(JSON.parse(JSON.stringify(EVERY_SHAPE)));
  expect(held.join()).toContain('"popularity":85.0');
});

test('the lake shows the tables typed, and their text exact', async () => {
  expect(await millrace('sql', 'select * from tracks order by snapshot_day, genre, track_id;')).toBe(
    published('tracks'),
  );
  expect(await trino("select track_name, popularity, explicit from tracks where track_id = 'w'")).toEqual([
    [AWKWARD, 9, false],
  ]);
  expect(await trino('select run_id, synthetic, events_run_id from published_run')).toEqual([
    [newest().id, false, null],
  ]);
  expect(await trino('select count(*), 9007199254740993 from daily')).toEqual([[0, 9007199254740993n]]);
  expect(await runMillraceOnCluster(['sql', 'select nothing', '--out', out])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("'nothing' cannot be resolved"),
  });
});

faultTest('faults injected in dbt stop the run, which shows only in the history', async () => {
  const [good, copy] = [newest(), createDirectory()];
  const snapshots = await listSnapshots('tracks');
  for (const name of ['dist', 'dbt', 'package.json'])
    cpSync(getPackagePath(name), join(copy, name), { recursive: true });
  for (const name of readdirSync(getPackagePath()).filter((name) => !readdirSync(copy).includes(name))) {
    symlinkSync(getPackagePath(name), join(copy, name));
  }
  const plant = (model, from, to) => {
    const file = join(copy, 'dbt/models/gold', model);
    writeFileSync(file, readFileSync(file, 'utf8').replace(from, to));
  };
  plant('popularity_by_artist.sql', 'max(tracks.popularity)', 'min(tracks.popularity)');
  plant('top_tracks.sql', 'rank <= 5', 'rank <= 6');
  const { exitCode } = await execa(
    'node',
    [join(copy, 'dist/cli/main.mjs'), 'run', '--spotify', landing, '--out', out],
    {
      env: { ...isolatedEnv, ...ownClusterEnv },
      cwd: work,
      reject: false,
    },
  );
  expect(exitCode).toBe(1);
  expect(await listSnapshots('tracks')).toEqual(snapshots);
  expect(await listSnapshots('run_history')).toEqual([[1], [1]]);
  const failed = await trino(
    `select name, detail from run_checks where run_id = '${newest().id}' and level = 'hard' and status = 'failed' order by name`,
  );
  expect(failed).toEqual([
    ['dbt_failed_tests', expect.stringContaining('top_tracks_fill_every_genre')],
    ['dbt_popularity_by_artist', expect.stringMatching(/popularity_avg/)],
    ['dbt_top_tracks', expect.any(String)],
  ]);
  expect(await trino('select verdict, published from run_history order by run_id')).toEqual([
    ['passed', true],
    ['failed', false],
  ]);
  expect(await trino('select run_id from published_run')).toEqual([[good.id]]);
});

test('a reader sees one whole run through publishing and rollback, and pruned runs go', async () => {
  const tracks = await trino('select count(*) from tracks');
  const [[prunedFile]] = await trino(`select "$path" from lake${suffix}.tracks limit 1`);
  expect(await hdfs.stat(new URL(prunedFile).pathname)).toBeDefined();
  const first = await runEventsLocally(2000);
  expect(await millrace('sql', 'select * from daily order by day')).toBe(published('daily'));

  const seen = new Set();
  const look = async () => {
    const sums = 'select sum(pv + cart + fav + buy) from';
    seen.add(String(await trino(`select run_id, (${sums} daily), (${sums} users) from published_run`)));
  };
  const second = await runEventsLocally(3000);
  for (const command of [
    ['sql', 'select 1'],
    ['runs', 'rollback', first.id],
  ]) {
    let done = false;
    const moved = millrace(...command).finally(() => {
      done = true;
    });
    while (!done) await look();
    await moved.then(look);
  }
  expect([...seen]).toEqual([first, second].map(({ id, rows }) => `${id},${rows.kept},${rows.kept}`));
  expect(await trino('select run_id from published_run')).toEqual([[first.id]]);
  expect(await trino('select count(*) from tracks')).toEqual(tracks);
  expect(await trino(`select row_count from run_rows where heading = 'read' order by run_id`)).toEqual([
    [2000],
    [3000],
  ]);

  expect(await trino('select run_id from run_history where published')).toEqual([[first.id]]);

  expect(
    await trino(`select run_id, sum(pv + cart + fav + buy) from lake${suffix}.daily group by 1 order by 1`),
  ).toEqual([first, second].map(({ id, rows }) => [id, rows.kept]));
  expect(await trino(`select distinct run_id from lake${suffix}.tracks order by 1`)).toEqual([[first.id], [second.id]]);
  expect(await hdfs.stat(new URL(prunedFile).pathname)).toBeUndefined();
  expect(await listSnapshots('tracks')).toEqual(tracks);
});

test("the lake has the user's tables with their types, and sql writes them as JSON and Parquet", async () => {
  const { rows } = readLatestRun(out);
  const sql = 'select code, events, fee, moment, array[1] as list from fees join typed using (code)';
  const [[userCount]] = await trino('select count(*) from users');
  const [fee, moment] = [(userCount / 100).toFixed(2), '2024-03-01 10:00:00.250'];
  expect(await millrace('sql', sql, '--format', 'jsonl')).toBe(
    `{"code":"=007","events":${rows.kept},"fee":${fee},"moment":"${moment}","list":[1]}\n`,
  );
  await millrace('sql', sql, '--output', 'result.parquet');
  expect(await readParquet(join(work, 'result.parquet'))).toEqual({
    types: { code: 'VARCHAR', events: 'BIGINT', fee: 'DECIMAL(38,2)', moment: 'TIMESTAMP', list: 'VARCHAR' },
    rows: [['=007', String(rows.kept), fee, '2024-03-01 10:00:00.25', '[1]']],
  });
  expect(await trino('select count(gross) from revenue')).toEqual([[0]]);
  expect(await millrace('sql', 'select count(*) as n from events')).toBe(`n\n${rows.kept}\n`);
});

test("dbt's unit tests pass", async () => {
  const args = ['test', '--select', 'test_type:unit'];
  const results = await runDbt(cluster, {
    args,
    vars: { schema_suffix: suffix },
    target: createDirectory(),
    logs: createDirectory(),
  });
  expect(results.filter(({ kind }) => kind === 'unit_test')).toMatchObject(Array(5).fill({ status: 'pass' }));
});
