import { type DuckDBConnection, DuckDBInstance } from '@duckdb/node-api';
import { renderSql } from '../../support/sql-templates.ts';

export interface DuckDbOptions {
  /** Interrupts the running statement. */
  signal?: AbortSignal;
  /** Where data that exceeds the memory limit is spilled. DuckDB creates it on demand. */
  temporaryDirectory?: string;
}

/** A connection to a new in-memory database. */
export interface DuckDb extends Disposable {
  connection: DuckDBConnection;
  /** Runs a statement of `templates/sql/`. */
  runTemplate(template: string, values: object): ReturnType<DuckDBConnection['run']>;
}

/** Opens an in-memory database. Disposing it frees its memory and its temporary files. */
export async function openDuckDb({ signal, temporaryDirectory }: DuckDbOptions = {}): Promise<DuckDb> {
  const settings = temporaryDirectory ? { temp_directory: temporaryDirectory } : undefined;
  const instance = await DuckDBInstance.create(':memory:', settings);
  const connection = await instance.connect();
  const interrupt = (): void => connection.interrupt();
  signal?.addEventListener('abort', interrupt);
  return {
    connection,
    runTemplate(template, values) {
      signal?.throwIfAborted();
      return connection.run(renderSql(template, values));
    },
    [Symbol.dispose]() {
      signal?.removeEventListener('abort', interrupt);
      connection.closeSync();
      instance.closeSync();
    },
  };
}
