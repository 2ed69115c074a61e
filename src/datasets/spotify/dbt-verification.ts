import { mkdir, mkdtempDisposable, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { runDbt } from '../../engines/dbt/run.ts';
import type { Hadoop } from '../../engines/hadoop/hadoop.ts';
import { executeTrino, queryTrino } from '../../engines/trino/client.ts';
import { openTrino } from '../../engines/trino/service.ts';
import { readCsvRecords, writeCsv } from '../../formats/csv/file.ts';
import type { Cell } from '../../formats/csv/format.ts';
import { createAgreementCheck, createAgreementChecks } from '../../pipeline/agreement/check.ts';
import { type Check, createCheckResult, skipCheck } from '../../pipeline/gate/check.ts';
import { getVerifierDirectory } from '../../pipeline/runs/layout.ts';
import { formatList, formatQuantity } from '../../support/format.ts';
import { renderSql } from '../../support/sql-templates.ts';
import { listColumnNames, listVerifiedTables } from '../../tables/lookup.ts';
import type { SpotifyRunContext } from './context.ts';
import { getHdfsLandingPath, ingestSnapshots } from './ingest.ts';
import { readSummary } from './summary.ts';
import { toCell, tracksTable } from './tables.ts';

const RESULTS = 'results.csv';

/** Builds and tests the dbt project over the raw responses, and writes its results and tables to `engines/dbt/`. */
export async function buildDbtTables(context: SpotifyRunContext, hadoop: Hadoop): Promise<void> {
  const { plan, config, scratch, signal } = context;
  const directory = getVerifierDirectory(context.directory, 'dbt');
  await rm(directory, { recursive: true, force: true });
  await mkdir(directory, { recursive: true });
  // Another run may have changed the copy in HDFS before this one was resumed.
  await ingestSnapshots(context, hadoop, plan);
  const trino = await openTrino(signal);
  await using target = await mkdtempDisposable(join(scratch, 'dbt-'));
  const results = await runDbt(trino.cluster, {
    args: ['build', '--exclude-resource-type', 'unit_test'],
    vars: {
      landing: hadoop.address + getHdfsLandingPath(hadoop),
      schema_suffix: hadoop.schemaSuffix,
      min_popularity: config.spotify.minPopularity,
    },
    target: target.path,
    logs: join(context.directory, 'logs'),
    signal,
  });
  await writeCsv(join(directory, RESULTS), ['kind', 'name', 'status', 'message'], results.map(Object.values));
  // dbt skips the models downstream of a failed test, so their tables are those of an earlier run.
  if (results.some(isUnbuilt)) return;

  const getSchemaName = (layer: string): string => `dbt${hadoop.schemaSuffix}_${layer}`;
  const entries = await executeTrino(trino, renderSql('spotify/count-entries', { schema: getSchemaName('silver') }));
  await writeCsv(
    join(directory, 'entries.csv'),
    ['kind', 'entries'],
    entries.map((row) => row.map(toCell)),
  );
  for (const definition of listVerifiedTables(context.tables, 'dbt')) {
    const { name: table, key } = definition;
    const [schema, columns] = [
      getSchemaName(table === tracksTable.name ? 'silver' : 'gold'),
      listColumnNames(definition),
    ];
    const { rows } = await queryTrino(trino, renderSql('spotify/read-verifier', { schema, table, columns, key }));
    await writeCsv(join(directory, `${table}.csv`), columns, convertRows(rows));
  }
}

/** dbt's own tests, and its agreement with the TypeScript tables. */
export async function createDbtChecks(context: SpotifyRunContext): Promise<Check[]> {
  const { directory } = context;
  const results = await Array.fromAsync(readCsvRecords(join(getVerifierDirectory(directory, 'dbt'), RESULTS)));
  const tests = results.filter(({ kind }) => kind === 'test');
  const createTestCheck = (name: string, level: Check['level'], status: string): Check => ({
    name,
    domain: 'validity',
    level,
    evaluate() {
      const found = tests.filter((test) => test.status === status).map((test) => `${test.name}: ${test.message}`);
      return createCheckResult(
        tests.length > 0 && found.length === 0,
        `none of ${formatQuantity(tests.length, 'test')}`,
        String(found.length),
        {
          detail: formatList(found, '; '),
        },
      );
    },
  });
  const agreements = [
    createAgreementCheck({
      directory,
      engine: 'dbt',
      table: 'entries',
      key: ['kind'],
      expected: () => countEntriesByKind(directory),
    }),
    ...createAgreementChecks(context, 'dbt'),
  ];
  const unbuilt = { evaluate: () => skipCheck('A failed test kept dbt from building its tables.') };
  return [
    createTestCheck('dbt_failed_tests', 'hard', 'fail'),
    createTestCheck('dbt_warnings', 'soft', 'warn'),
    ...agreements.map((check) => (results.some(isUnbuilt) ? { ...check, ...unbuilt } : check)),
  ];
}

function isUnbuilt({ kind, status }: { kind?: string; status?: string }): boolean {
  return kind === 'model' && status === 'skipped';
}

async function* convertRows(rows: AsyncIterable<unknown[]>): AsyncGenerator<Cell[]> {
  for await (const row of rows) yield row.map(toCell);
}

/** The job's accounting in the terms of dbt's `entries`, where every listing of a track is a `track`. */
async function* countEntriesByKind(directory: string): AsyncGenerator<string[]> {
  const { local_file, episode, null_entry, duplicate, below_minimum, kept } = (await readSummary(directory)).entries;
  yield ['kind', 'entries'];
  for (const [kind, count] of Object.entries({
    local_file,
    episode,
    null_entry,
    track: duplicate + below_minimum + kept,
  })) {
    if (count > 0) yield [kind, String(count)];
  }
}
