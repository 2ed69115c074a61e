import { existsSync } from 'node:fs';
import { getPackagePath } from '../../src/support/package-root.ts';
import type { BenchmarkCommand } from './measure.ts';

const PYTHON = getPackagePath('.venv/bin/python');

const ID_TYPES = {
  integer: { duckDb: 'integer', clickHouse: 'UInt32' },
  bigint: { duckDb: 'bigint', clickHouse: 'UInt64' },
  uuid: { duckDb: 'uuid', clickHouse: 'UUID' },
  varchar: { duckDb: 'varchar', clickHouse: 'String' },
};

/** What a peer computes. A script has the same name under `bench/duckdb/` and `bench/clickhouse/`. */
export interface PeerQuery {
  scripts: string[];
  idType?: keyof typeof ID_TYPES;
}

/** Describes a log of five fields. `reader` and `clock` name files under `read/` and `clock/`. */
export interface LogOptions extends Pick<PeerQuery, 'idType'> {
  reader?: string;
  clock?: string;
}

/** The query for the eight behaviour tables of a synthetic log. */
export function createLogQuery({ idType, reader = 'five_columns', clock = 'taobao' }: LogOptions = {}): PeerQuery {
  return { scripts: ['session', `clock/${clock}`, `read/${reader}`, 'histories', 'behavior'], idType };
}

/** The query for all tables of a synthetic shop export. `reader` names a file under `shop/read/`. */
export function createShopQuery(reader: string): PeerQuery {
  const steps = [`read/${reader}`, 'events', 'users', 'activity', 'cohorts', 'funnels', 'revenue'];
  return { scripts: ['session', ...steps.map((step) => `shop/${step}`), 'behavior'] };
}

/** The commands with which DuckDB and ClickHouse run `query`. `input` is a file, or a glob. */
export function createPeerCommands(input: string, { scripts, idType = 'integer' }: PeerQuery): BenchmarkCommand[] {
  if (!existsSync(PYTHON)) throw new Error('ClickHouse is not installed. Run: bash scripts/checks/clickhouse.sh');
  const createCommand = (name: string, program: string[], type: string): BenchmarkCommand => ({
    name,
    getArguments: (outputPath) => [...program, outputPath, JSON.stringify({ input, id_type: type }), ...scripts],
  });
  return [
    createCommand('DuckDB', [process.execPath, getPackagePath('bench/duckdb/main.ts')], ID_TYPES[idType].duckDb),
    createCommand(
      'ClickHouse',
      [PYTHON, getPackagePath('bench/clickhouse/run_scripts.py')],
      ID_TYPES[idType].clickHouse,
    ),
  ];
}
