// Decides which Iceberg table each table of a run and of the history goes to, and what has to be loaded.

import { isDeepStrictEqual } from 'node:util';
import type { DuckDb } from '../../engines/duckdb/database.ts';
import type { SqlColumn } from '../../engines/query-result.ts';
import { parseLocation } from '../../storage/location.ts';
import { hashJson } from '../../support/hash-json.ts';
import { renderSql } from '../../support/sql-templates.ts';
import type { RemoteTableFile } from '../sql/table-files.ts';
import type { TableFile } from '../sql/table-names.ts';
import { createCsvView } from '../sql/views.ts';
import { type HistoryTable, PUBLISHED_COLUMN } from './history.ts';
import type { LakeColumn, LakeTable } from './manifest.ts';

/** One commit to an Iceberg table. */
export interface TableLoad {
  target: LakeTable;
  mode: 'create' | 'append' | 'replace';
  /** DuckDB's views of the rows. One without a `runId` has the column `run_id`. */
  sources: { view: string; runId?: string }[];
  /** Tables in HDFS, which Trino reads in place. `view` names the external table over the directory `path`. */
  remoteSources: { view: string; runId: string; path: string }[];
}

/** Trino's limit on the partitions that one statement writes. */
const MAX_RUNS_PER_LOAD = 100;

type TableIdentity = Pick<LakeTable, 'name' | 'isHistory' | 'isUserTable'>;

/** Collects the loads of one update. */
export class LoadPlanner {
  /** The tables as they will be after the loads. */
  readonly tables: LakeTable[];
  readonly #database: DuckDb;
  readonly #usedNames: Set<string>;
  readonly #loads = new Map<LakeTable, TableLoad>();
  #viewCount = 0;

  /** `usedNames` are those of the `lake` schema's tables and views. */
  constructor(database: DuckDb, tables: readonly LakeTable[], usedNames: Iterable<string>) {
    this.tables = structuredClone([...tables]);
    this.#database = database;
    this.#usedNames = new Set([...usedNames, 'current', 'staging']);
  }

  get loads(): TableLoad[] {
    return [...this.#loads.values()];
  }

  /** Appends the rows of new runs. The table is replaced if a run's rows have changed, or if `compacts` is set. */
  async addHistory({ name, types, rowsByRun }: HistoryTable, compacts: boolean): Promise<void> {
    const columns = Object.entries(types)
      .filter(([column]) => column !== 'run_id' && column !== PUBLISHED_COLUMN)
      .map(([column, type]) => ({ name: column, type }));
    const target = this.#findOrAddTable({ name, isHistory: true, isUserTable: false }, columns);
    const digests = new Map([...rowsByRun].map(([runId, rows]) => [runId, computeDigest(rows)]));
    const hasChanged = [...digests].some(([runId, digest]) => (target.runs[runId] ?? digest) !== digest);
    const replaces = (compacts || hasChanged) && !this.#loads.has(target);
    if (replaces) target.runs = {};
    const newRunIds = [...digests.keys()].filter((runId) => !target.runs[runId]);
    if (newRunIds.length === 0 && !replaces) return;

    const view = `source_${this.#viewCount++}`;
    const rows = JSON.stringify(newRunIds.flatMap((runId) => rowsByRun.get(runId)));
    await this.#database.connection.run(renderSql('lake/load-history', { table: view, types }), [rows]);
    this.#getLoad(target, replaces ? 'replace' : 'append').sources.push({ view });
    for (const runId of newRunIds) target.runs[runId] = digests.get(runId) as string;
  }

  /** Appends each of a run's tables as the partition `runId`, unless the lake has it. Runs past `MAX_RUNS_PER_LOAD` wait for the next update. */
  async addRun(runId: string, files: readonly (TableFile | RemoteTableFile)[]): Promise<void> {
    if (this.loads.some((load) => load.sources.length + load.remoteSources.length === MAX_RUNS_PER_LOAD)) return;
    for (const file of files) {
      const identity = { name: file.name.toLowerCase(), isHistory: false, isUserTable: file.isUserTable === true };
      if (this.#listTables(identity).some(({ runs }) => runId in runs)) continue;
      const view = `source_${this.#viewCount++}`;
      const columns = 'address' in file ? file.columns : await createCsvView(this.#database, { ...file, name: view });
      if (columns.length === 0) continue;
      const target = this.#findOrAddTable(identity, columns);
      const { sources, remoteSources } = this.#getLoad(target, 'append');
      if ('address' in file) remoteSources.push({ view, runId, path: parseLocation(file.address).path });
      else sources.push({ view, runId });
      target.runs[runId] = '';
    }
  }

  /** `mode` applies if the table has no load yet. */
  #getLoad(target: LakeTable, mode: TableLoad['mode']): TableLoad {
    return this.#loads.getOrInsert(target, { target, mode, sources: [], remoteSources: [] });
  }

  #listTables({ name, isHistory, isUserTable }: TableIdentity): LakeTable[] {
    return this.tables.filter(
      (table) => table.name === name && table.isHistory === isHistory && table.isUserTable === isUserTable,
    );
  }

  #findOrAddTable(identity: TableIdentity, sqlColumns: readonly SqlColumn[]): LakeTable {
    const usedColumnNames = new Set(['run_id']);
    const columns = sqlColumns.map(
      ({ name, type }): LakeColumn => ({ name, type, stored: reserveName(name, usedColumnNames) }),
    );
    const existing = this.#listTables(identity).find((table) => isDeepStrictEqual(table.columns, columns));
    if (existing) return existing;
    const target = { ...identity, table: reserveName(identity.name, this.#usedNames), columns, runs: {} };
    this.tables.push(target);
    this.#getLoad(target, 'create');
    return target;
  }
}

/** A short digest of a JSON value. */
export function computeDigest(value: unknown): string {
  return hashJson(value).slice(0, 16);
}

/** Adds to `usedNames` a new name like `name`, with only the characters that Iceberg and the metastore accept. */
function reserveName(name: string, usedNames: Set<string>): string {
  const base = name.toLowerCase().replace(/\W/gu, (character) => `_x${character.codePointAt(0)?.toString(16)}_`);
  let unique = base;
  for (let number = 2; usedNames.has(unique); number++) unique = `${base}_${number}`;
  usedNames.add(unique);
  return unique;
}
