import { posix } from 'node:path';
import { renderFragment } from '../../../engines/hive/script.ts';
import type { HiveSession } from '../../../engines/hive/session.ts';
import type { InputFile } from '../input/plan.ts';
import type { WarehouseContext } from './context.ts';
import { getHiveParameters } from './hive-parameters.ts';
import { addPartitions } from './ods/manifest.ts';
import type { Reader } from './ods/readers.ts';
import { renderTextRecords } from './ods/text-query.ts';
import { movePath, uploadConvertedFiles } from './ods/upload.ts';
import { getCachePath } from './parse-cache.ts';
import { getPartitionSettings } from './sizing.ts';

/** One input file in Hive. */
export interface HiveFile {
  input: InputFile;
  /** Its partition, from 1. */
  number: number;
  key: string;
  reader: Reader;
  /** An earlier run parsed it. */
  isReused: boolean;
  /** The HDFS directory of the file itself, if Hive reads it unchanged. */
  directory?: string;
}

/** Parses files by one statement into the cache. A file with an unsupported row gets the reader `converted` instead. */
export async function parseGroup(context: WarehouseContext, session: HiveSession, files: HiveFile[]): Promise<void> {
  const { hadoop, onProgress } = context;
  onProgress({ phase: 'parse', done: 0 });
  const table = `ods_${files[0].reader}_${files[0].number}`;
  const workspace = `${await hadoop.scratch()}/${table}`;
  const output = `${workspace}/parsed`;
  const { createFile, insertFile, parameters } = planStatement(context, table, files);
  if (files[0].reader === 'converted')
    await uploadConvertedFiles(
      context,
      files.map(({ input }) => input),
      `${workspace}/input`,
    );
  await session.run(createFile, { ...parameters, directory: `${hadoop.address}${workspace}/input` });
  const directories: (string | undefined)[] = [];
  for (const { number, directory } of files) directories[number - 1] = directory;
  await addPartitions(session, hadoop, table, directories);
  await session.run('parse/create_output.sql', { directory: hadoop.address + output });
  await session.set(getPartitionSettings(context, files.length));
  await session.run(insertFile, parameters);

  const partitions = new Set((await hadoop.hdfs.list(output)).map(({ path }) => posix.basename(path)));
  for (const file of files) {
    if (partitions.has(`file_number=-${file.number}`)) {
      Object.assign(file, { reader: 'converted', directory: undefined });
      continue;
    }
    const [source, destination] = [`${output}/file_number=${file.number}`, getCachePath(hadoop, file.key, file.reader)];
    // A file with no data row has no partition.
    if (!partitions.has(posix.basename(source))) await hadoop.hdfs.makeDirectory(source);
    await movePath(hadoop, source, destination);
  }
  await hadoop.hdfs.remove(workspace);
}

/** The files of `hive/` that create the table of `files` and parse it. */
function planStatement({ plan: { settings } }: WarehouseContext, tableName: string, files: HiveFile[]) {
  const [{ reader }, table] = [files[0], { sql: tableName }];
  const common = { ...getHiveParameters(settings), table, create: { sql: 'create temporary external table' } };
  if (reader === 'plain')
    return {
      createFile: 'ods/create_plain.sql',
      insertFile: 'parse/plain_rows.sql',
      parameters: { ...common, input: renderFragment('parse/plain_fields.sql', common) },
    };
  const records =
    reader === 'text'
      ? renderTextRecords(table, new Map(files.map(({ number, input }) => [number, input.layout])), settings)
      : renderFragment('ods/converted_records.sql', { table });
  const hasSeveralLines = reader === 'converted' && files.some(({ input }) => input.layout.mayHaveSeveralLines);
  return {
    createFile: reader === 'text' ? 'ods/create_lines.sql' : 'ods/create_converted.sql',
    insertFile: `parse/${hasSeveralLines ? 'multi' : 'single'}_line_rows.sql`,
    parameters: { ...common, input: renderFragment('parse/lines.sql', { ...common, input: records }) },
  };
}
