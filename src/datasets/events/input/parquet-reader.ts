import { availableParallelism } from 'node:os';
import { type DuckDBConnection, DuckDBInstance } from '@duckdb/node-api';
import pLimit from 'p-limit';
import { escapeGlob } from '../../../formats/parquet.ts';
import type { FoundFile } from '../../../storage/find-inputs.ts';
import { getErrorMessage, InputError, RunError } from '../../../support/errors.ts';

/** Each running statement takes one thread of Node's pool, which has this many. */
const MAX_CONCURRENCY = 4;
/** With this many files for each core, whole files balance the load. */
const MIN_FILES_PER_CORE = 4;

/** Opens a new connection whose variable `source` names the file. */
export type Connect = () => Promise<DuckDBConnection>;

/** One DuckDB for any number of Parquet files, since starting it takes longer than converting a small file. */
export interface ParquetReader extends Disposable {
  /** Runs `work` on a file once a core is free, and names that file in any error of DuckDB's. */
  withFile<Result>(file: FoundFile, work: (connect: Connect) => Promise<Result>): Promise<Result>;
}

/** Starts a DuckDB that suits `fileCount` files. */
export async function openParquetReader(temporaryDirectory: string, fileCount: number): Promise<ParquetReader> {
  const coreCount = availableParallelism();
  const concurrency = fileCount < MIN_FILES_PER_CORE * coreCount ? 1 : Math.min(coreCount, MAX_CONCURRENCY);
  const instance = await DuckDBInstance.create(':memory:', {
    memory_limit: '1GB',
    temp_directory: temporaryDirectory,
    autoinstall_known_extensions: 'false',
    // Each statement runs on its caller's thread too, and that thread spins while another has its task.
    threads: String(coreCount - concurrency + 1),
    // Each file is read once, so a cache would only hold memory.
    enable_external_file_cache: 'false',
  });
  const limit = pLimit(concurrency);
  return {
    withFile: (file, work) => limit(() => runOnFile(instance, file, work)),
    [Symbol.dispose]: () => instance.closeSync(),
  };
}

async function runOnFile<Result>(
  instance: DuckDBInstance,
  file: FoundFile,
  work: (connect: Connect) => Promise<Result>,
): Promise<Result> {
  using connections = new DisposableStack();
  try {
    return await work(async () => {
      const connection = connections.adopt(await instance.connect(), (open) => open.closeSync());
      await connection.run('set variable source = $1', [escapeGlob(file.path)]);
      return connection;
    });
  } catch (error) {
    if (error instanceof InputError) throw error;
    const Failure = /No space left|Out of Memory/i.test(getErrorMessage(error)) ? RunError : InputError;
    throw new Failure(`Cannot read ${file.name} as Parquet: ${getErrorMessage(error).split('\n')[0]}`);
  }
}
