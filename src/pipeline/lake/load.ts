import { join } from 'node:path';
import pLimit from 'p-limit';
import type { DuckDb } from '../../engines/duckdb/database.ts';
import type { Hadoop } from '../../engines/hadoop/hadoop.ts';
import { type Catalog, COMMENT_PREFIX, runForEach } from './catalog.ts';
import { getLakePath } from './manifest.ts';
import type { TableLoad } from './plan.ts';

export interface LoadContext {
  catalog: Catalog;
  hadoop: Hadoop;
  /** It has the loads' sources. */
  database: DuckDb;
  /** A local directory for temporary files. */
  scratch: string;
  /** The URI of the directory for new tables. */
  location: string;
}

/**
 * Uploads the loads' local rows as Parquet to the table `staging`. Trino commits each load to its Iceberg table, from
 * there and from the tables in HDFS.
 */
export async function loadTables(context: LoadContext, loads: readonly TableLoad[]): Promise<void> {
  const { catalog, hadoop, database, scratch, location } = context;
  const directory = getLakePath(hadoop, 'staging');
  const tables = loads.map(({ target }) => target);
  await hadoop.hdfs.remove(directory);
  await catalog.run('create-staging', { tables, comment: COMMENT_PREFIX, location: hadoop.address + directory });
  await hadoop.hdfs.makeDirectory(`${directory}/data`);
  const files = loads.flatMap(({ target: { columns }, sources }, index) =>
    sources.map((source) => ({ ...source, columns, index })),
  );
  await pLimit(4).map(files, async (source) => {
    const file = join(scratch, `${source.view}.parquet`);
    await database.runTemplate('lake/write-parquet', { ...source, file });
    await hadoop.hdfs.upload(file, `${directory}/data/${source.view}.parquet`);
  });
  if (files.length > 0) await catalog.run('add-files', { location: `${hadoop.address}${directory}/data` });

  const allRemoteSources = loads.flatMap((load) => load.remoteSources);
  if (allRemoteSources.length > 0) for (const step of ['drop-sources', 'create-sources']) await catalog.run(step);
  await runForEach(allRemoteSources, ({ view, path }) =>
    catalog.run('create-source', { view, location: hadoop.address + path }),
  );

  await runForEach(loads, ({ target: { table, name, columns, isHistory }, mode, remoteSources }, index) =>
    catalog.run('load-table', {
      ...{ table, columns, isHistory, mode, index, remoteSources },
      comment: COMMENT_PREFIX + name,
      // Trino requires an empty directory, and an interrupted statement may have left files.
      location: `${location}/${table}-${crypto.randomUUID().slice(0, 8)}`,
    }),
  );
  if (allRemoteSources.length > 0) await catalog.run('drop-sources');
}
