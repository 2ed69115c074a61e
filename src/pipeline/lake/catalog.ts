// An output directory's two schemas in Trino's `iceberg` catalog: `lake` has the tables, and `gold` the views.
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { executeTrino } from '../../engines/trino/client.ts';
import { ensureS3Access, getGoldSchema, openTrino } from '../../engines/trino/service.ts';
import { renderSql } from '../../support/sql-templates.ts';
import type { PublishTargetContext } from '../publish/target.ts';

/** The start of the comment of each table and view that Millrace creates. */
export const COMMENT_PREFIX = 'Millrace lake, format 2: ';
/** The tables of format 1, each of which holds all tables of one run. */
export const FORMAT_1_TABLE = /^version_[\d_]+$/;
const PARALLEL_STATEMENTS = 6;

const SESSION_PROPERTIES = {
  'iceberg.expire_snapshots_min_retention': '0s',
  'iceberg.remove_orphan_files_min_retention': '0s',
  // They would cost a second commit and a file for each load.
  'iceberg.collect_extended_statistics_on_write': 'false',
  // Most tables are small, so a load is one task that writes what it reads, with no exchange.
  redistribute_writes: 'false',
  scale_writers: 'false',
  task_scale_writers_enabled: 'false',
  use_preferred_write_partitioning: 'false',
  task_max_writer_count: '1',
  task_concurrency: '1',
};

/** The comment of each table and view of a schema, by name. */
export type Comments = Map<string, string>;

export interface Catalog {
  /** Runs a statement of `templates/sql/lake/`. */
  run(template: string, values?: object): Promise<unknown[][]>;
  /** The schema is created if it is empty. */
  listComments(schema: 'lake' | 'gold'): Promise<Comments>;
  /** Waits for the statements of a killed process, which Trino may still commit. */
  waitUntilIdle(): Promise<void>;
}

/** Connects to the managed cluster's Trino. */
export async function openCatalog({ hadoop, config, signal }: PublishTargetContext): Promise<Catalog> {
  if (config.lake.location) await ensureS3Access();
  const schemas = {
    lake: `lake${hadoop.schemaSuffix}`,
    gold: getGoldSchema(hadoop),
    sources: `lake_sources${hadoop.schemaSuffix}`,
  };
  const source = `millrace-${schemas.lake}`;
  const session = { ...(await openTrino(signal)), source, properties: SESSION_PROPERTIES };
  const limit = pLimit(PARALLEL_STATEMENTS);
  const run: Catalog['run'] = (template, values) =>
    limit(() => executeTrino(session, renderSql(`lake/${template}`, { ...schemas, ...values })));
  return {
    run,
    async listComments(schema) {
      const rows = await run('list-comments', { schema: schemas[schema] });
      if (rows.length === 0) await run('create-schema', { schema: schemas[schema] });
      return new Map(rows as [string, string][]);
    },
    async waitUntilIdle() {
      while (Number((await run('count-statements', { source }))[0][0]) > 0) await sleep(500, undefined, { signal });
    },
  };
}

/** The names of the Iceberg tables that Millrace created in the `lake` schema. */
export function listOwnTables(comments: Comments): string[] {
  return [...comments.keys()].filter((name) => name !== 'current' && comments.get(name)?.startsWith(COMMENT_PREFIX));
}

/** `Promise.all` over `items`, except that a failure is thrown only once every call has ended. */
export async function runForEach<Item>(
  items: readonly Item[],
  action: (item: Item, index: number) => Promise<unknown>,
): Promise<void> {
  const failure = (await Promise.allSettled(items.map(action))).find((result) => result.status === 'rejected');
  if (failure) throw failure.reason;
}
