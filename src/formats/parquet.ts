// Conversions between Parquet and JSON lines, by DuckDB. They run in the driver, and DuckDB is loaded on first use.
import type { DuckDBConnection } from '@duckdb/node-api';
import { getErrorMessage, InputError, RunError } from '../support/errors.ts';

export type ParquetType = 'varchar' | 'double' | 'bigint' | 'boolean' | 'timestamptz';

export interface ParquetColumnType {
  name: string;
  type: ParquetType;
}

/** Writes a Parquet file's rows as JSON lines, with only `columns` if they are given. Timestamps become ISO 8601 in UTC. */
export async function convertParquetToJson(
  source: string,
  destination: string,
  { columns, signal }: { columns?: readonly string[]; signal?: AbortSignal },
): Promise<void> {
  try {
    await withConnection(`${destination}.tmp`, signal, async (connection, runTemplate) => {
      await connection.run('set variable source = $1', [escapeGlob(source)]);
      const schema = await runTemplate('parquet-schema', {});
      const types = new Map(schema.columnNames().map((name, index) => [name, String(schema.columnType(index))]));
      const missing = columns?.find((name) => !types.has(name));
      if (missing !== undefined) throw new Error(`it has no column ${missing}, only ${[...types.keys()].join(', ')}.`);
      const selected = (columns ?? [...types.keys()]).map((name) => ({ name, type: types.get(name) }));
      await runTemplate('parquet-to-json', { columns: selected, destination });
    });
  } catch (error) {
    signal?.throwIfAborted();
    const message = getErrorMessage(error);
    throw /^(IO|Out of Memory) Error/.test(message)
      ? new RunError(`Could not convert ${source}: ${message}`)
      : new InputError(`Cannot read ${source} as Parquet: ${message}`);
  }
}

/** Writes JSON lines as one Parquet file. Each line's properties are named by column index. */
export async function convertJsonToParquet(
  sources: readonly string[],
  destination: string,
  { columns, signal }: { columns: readonly ParquetColumnType[]; signal?: AbortSignal },
): Promise<void> {
  await withConnection(`${destination}.tmp`, signal, async (_, runTemplate) => {
    await runTemplate('json-to-parquet', { sources: sources.map(escapeGlob), columns, destination });
  });
}

type RunTemplate = (template: string, values: object) => ReturnType<DuckDBConnection['run']>;

async function withConnection(
  temporaryDirectory: string,
  signal: AbortSignal | undefined,
  action: (connection: DuckDBConnection, runTemplate: RunTemplate) => Promise<void>,
): Promise<void> {
  const { DuckDBInstance } = await import('@duckdb/node-api');
  const { renderSql } = await import('../support/sql-templates.ts');
  using resources = new DisposableStack();
  const settings = { memory_limit: '768MB', temp_directory: temporaryDirectory, autoinstall_known_extensions: 'false' };
  const instance = resources.adopt(await DuckDBInstance.create(':memory:', settings), (open) => open.closeSync());
  const connection = resources.adopt(await instance.connect(), (open) => open.closeSync());
  const interrupt = (): void => connection.interrupt();
  signal?.addEventListener('abort', interrupt);
  resources.defer(() => signal?.removeEventListener('abort', interrupt));
  signal?.throwIfAborted();
  await action(connection, (template, values) => connection.run(renderSql(`jobs/${template}`, values)));
}

/** Escapes a path for DuckDB, which treats every path as a glob. */
export function escapeGlob(path: string): string {
  return path.replace(/[*?[]/g, '[$&]');
}
