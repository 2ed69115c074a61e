import {
  type DuckDBExtractedStatements,
  type DuckDBPreparedStatement,
  type DuckDBResult,
  StatementType,
} from '@duckdb/node-api';
import { type DuckDb, type DuckDbOptions, openDuckDb } from '../../engines/duckdb/database.ts';
import type { SqlColumn } from '../../engines/query-result.ts';
import { getErrorMessage, InputError } from '../../support/errors.ts';
import { renderSql } from '../../support/sql-templates.ts';
import { type LazyTable, renameShadowedTables, type TableFile } from './table-names.ts';
import { createCsvView, createParquetView } from './views.ts';

/** DuckDB with the tables of a run, for a user's SQL. */
export class RunDatabase implements Disposable {
  readonly #database: DuckDb;
  readonly #signal?: AbortSignal;
  readonly #names: string[] = [];
  /** Those without a view so far, by their names in lower case. */
  readonly #pendingTables = new Map<string, TableFile | LazyTable>();

  private constructor(database: DuckDb, signal?: AbortSignal) {
    this.#database = database;
    this.#signal = signal;
  }

  /** `futureNames` are the user's tables that `addTable` will add. */
  static async open(
    tables: readonly (TableFile | LazyTable)[],
    options: DuckDbOptions & { futureNames?: readonly string[] },
  ): Promise<RunDatabase> {
    const database = new RunDatabase(await openDuckDb(options), options.signal);
    for (const table of renameShadowedTables(tables, options.futureNames)) await database.addTable(table);
    return database;
  }

  async addTable(table: TableFile | LazyTable): Promise<void> {
    this.#names.push(table.name);
    if ('path' in table) await createCsvView(this.#database, table, false);
    if (!('path' in table && table.columns)) this.#pendingTables.set(table.name.toLowerCase(), table);
  }

  /** Runs the statements of `sql`, and streams the last one's result. An error in them is an `InputError`. */
  async query(sql: string, { onlySelect = false } = {}): Promise<DuckDBResult> {
    await this.#inferTypes(sql);
    const statements = await this.#database.connection.extractStatements(sql).catch(this.rethrowAsInputError);
    for (let index = 0; ; index++) {
      const statement = await this.#prepare(sql, index, statements);
      this.#signal?.throwIfAborted();
      if (onlySelect && (statements.count > 1 || statement.statementType !== StatementType.SELECT))
        throw new InputError('The file must hold one select statement. A pivot needs its values listed with "in".');
      if (index === statements.count - 1) return statement.stream().catch(this.rethrowAsInputError);
      await statement.run().catch(this.rethrowAsInputError);
    }
  }

  /** The columns of `sql` if it is one select statement, which is not run. Their types are in DuckDB's letter case. */
  async describeSelect(sql: string): Promise<SqlColumn[] | undefined> {
    await this.#inferTypes(sql);
    const statements = await this.#database.connection.extractStatements(sql).catch(this.rethrowAsInputError);
    const statement = statements.count === 1 ? await this.#prepare(sql, 0, statements) : undefined;
    if (statement?.statementType !== StatementType.SELECT || statement.parameterCount > 0) return undefined;
    // A pragma has that type too, but cannot stand inside another statement.
    const nestedSql = renderSql('export/nest-query', { query: sql });
    if (!(await this.#database.connection.prepare(nestedSql).catch(() => undefined))) return undefined;
    return Array.from({ length: statement.columnCount }, (_, index) => {
      return { name: statement.columnName(index), type: String(statement.columnType(index)) };
    });
  }

  /** Runs a statement whose tables `describeSelect` has resolved, and ignores its result. */
  async run(sql: string): Promise<void> {
    this.#signal?.throwIfAborted();
    await this.#database.connection.run(sql).catch(this.rethrowAsInputError);
  }

  /** The rows of a result of `query`. */
  async *readRows(result: DuckDBResult): AsyncGenerator<unknown[]> {
    for await (const chunk of this.readChunks(result)) yield* chunk;
  }

  /** The same, in DuckDB's chunks. */
  async *readChunks(result: DuckDBResult): AsyncGenerator<unknown[][]> {
    try {
      yield* result.yieldRows();
      // An interrupted query may just end early.
      this.#signal?.throwIfAborted();
    } catch (error) {
      this.rethrowAsInputError(error);
    }
  }

  readonly rethrowAsInputError = (error: unknown): never => {
    this.#signal?.throwIfAborted();
    const hint = findMissingTable(error) ? `\nThe tables are ${this.#names.toSorted().join(', ')}.` : '';
    throw new InputError(getErrorMessage(error).replace(/^Failed to extract statements: /, '') + hint);
  };

  [Symbol.dispose](): void {
    this.#database[Symbol.dispose]();
  }

  async #inferTypes(sql: string): Promise<void> {
    for (const [name, table] of this.#pendingTables) {
      if (!('path' in table) || !sql.toLowerCase().includes(name)) continue;
      this.#pendingTables.delete(name);
      await createCsvView(this.#database, table);
    }
  }

  /** Only the binder can tell a lazy table from a column of the same name, so its error triggers the computation. */
  async #prepare(sql: string, index: number, statements: DuckDBExtractedStatements): Promise<DuckDBPreparedStatement> {
    try {
      return await statements.prepare(index);
    } catch (error) {
      const name = findMissingTable(error) ?? '';
      const table = this.#pendingTables.get(name);
      if (!table || 'path' in table) return this.rethrowAsInputError(error);
      this.#pendingTables.delete(name);
      await createParquetView(this.#database, table.name, await table.materialize());
      // An extracted statement can be prepared only once.
      return this.#prepare(sql, index, await this.#database.connection.extractStatements(sql));
    }
  }
}

function findMissingTable(error: unknown): string | undefined {
  return /Table with name "?(.*?)"? does not exist/.exec(getErrorMessage(error))?.[1].toLowerCase();
}
