// Has Hive parse the input files that are not in the cache, and makes every file a partition of `parsed_rows`.
import { renderFragment, type SqlFragment } from '../../../engines/hive/script.ts';
import type { HiveSession } from '../../../engines/hive/session.ts';
import { EventTableReader } from '../table-reader.ts';
import type { WarehouseContext } from './context.ts';
import { getHiveParameters } from './hive-parameters.ts';
import { addPartitions, createPlainTable, writeOdsFiles } from './ods/manifest.ts';
import { chooseReader, type Reader } from './ods/readers.ts';
import { getLayoutKey } from './ods/text-query.ts';
import { uploadFiles } from './ods/upload.ts';
import { computeCacheKeys, getCachePath, listCachedFiles } from './parse-cache.ts';
import { type HiveFile, parseGroup } from './parse-group.ts';
import { CACHE_DIRECTORY, getWarehousePath } from './paths.ts';

/** A run's input, as far as Hive has parsed it. */
export interface ParsedInput {
  files: HiveFile[];
  /** The query of one row per data row. */
  rows: SqlFragment;
}

/** Parses the plan's files, or takes their rows from the cache. */
export async function parseFiles(context: WarehouseContext, session: HiveSession): Promise<ParsedInput> {
  const { id, plan, hadoop } = context;
  const files = await planFiles(context);
  const newFiles = files.filter(({ isReused }) => !isReused);
  // The view `ods.events` reads the plain files themselves, so they stay in HDFS.
  const plain = files.filter(({ reader }) => reader === 'plain');
  const text = newFiles.filter(({ reader }) => reader === 'text');
  for (const group of [plain, text]) {
    const inputs = group.map(({ input }) => input);
    const directories = await uploadFiles(context, inputs, group === plain);
    for (const [index, file] of group.entries()) file.directory = directories[index];
  }
  const parameters = getHiveParameters(plan.settings);
  // Splitting one plain file takes no longer than reading its rows from the cache would.
  if (files.length === 1 && plain.length === 1) {
    const odsFiles = [{ plain: plain[0].directory }];
    await writeOdsFiles(hadoop, id, odsFiles);
    await createPlainTable(session, hadoop, id, odsFiles, 'create temporary external table');
    return { files, rows: renderFragment('parse/plain_fields.sql', { ...parameters, table: { sql: 'ods_events' } }) };
  }

  await hadoop.hdfs.makeDirectory(getWarehousePath(hadoop, CACHE_DIRECTORY));
  if (text.length > 0) await session.run('ods/macros.sql', parameters);
  const groups = Map.groupBy(
    newFiles.filter(({ reader }) => reader !== 'converted'),
    ({ reader, input }) => (reader === 'text' ? getLayoutKey(input.layout) : reader),
  );
  for (const group of groups.values()) await parseGroup(context, session, group);
  const converted = newFiles.filter(({ reader }) => reader === 'converted');
  if (converted.length > 0) await parseGroup(context, session, converted);

  const odsFiles = files.map(({ key, reader, directory }) => ({
    parsed: getCachePath(hadoop, key, reader),
    plain: reader === 'plain' ? directory : undefined,
  }));
  await writeOdsFiles(hadoop, id, odsFiles);
  const partitions = odsFiles.map(({ parsed }) => parsed);
  await addPartitions(session, hadoop, 'parsed_rows', partitions);
  return { files, rows: renderFragment('dwd/parsed_rows.sql', {}) };
}

async function planFiles({ plan, hadoop, directory, full }: WarehouseContext): Promise<HiveFile[]> {
  const rowsByName = new Map(new EventTableReader(directory).accounting.files.map((rows) => [rows.file, rows]));
  const readers = plan.files.map((file) => chooseReader(file, plan.settings, rowsByName.get(file.name)));
  const usesCache = !full && !(readers.length === 1 && readers[0] === 'plain');
  const cached = usesCache ? await listCachedFiles(hadoop) : new Map<string, Reader>();
  return computeCacheKeys(plan, readers).map((key, index) => {
    const reader = cached.get(key) ?? readers[index];
    return { input: plan.files[index], number: index + 1, key, reader, isReused: cached.has(key) };
  });
}
