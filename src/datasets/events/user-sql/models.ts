import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { DuckDBTimestampValue, type DuckDBType, DuckDBTypeId } from '@duckdb/node-api';
import { formatJsonValue, listDistinctNames, type SqlColumn } from '../../../engines/query-result.ts';
import { writeCsv } from '../../../formats/csv/file.ts';
import type { Cell } from '../../../formats/csv/format.ts';
import type { RunDatabase } from '../../../pipeline/sql/run-database.ts';
import { writeStoredSchema } from '../../../pipeline/tables/stored-schema.ts';
import { InputError } from '../../../support/errors.ts';
import type { EventsRunContext } from '../context.ts';
import { getSqlName, MODELS_DIRECTORY } from './config.ts';
import { openStagedTables, querySqlFile } from './database.ts';

/** A type that DuckDB, Trino and a CSV file share, and how a value that is not null is written. */
interface StoredType {
  type: string;
  toCell(value: unknown): Cell;
}

/** Runs the config's models in order, and stages each one's table as `models/NAME.csv`. */
export async function runModels(context: EventsRunContext): Promise<void> {
  const { models } = context.config;
  const directory = join(context.directory, MODELS_DIRECTORY);
  await mkdir(directory, { recursive: true });
  using database = await openStagedTables(context, models.map(getSqlName));
  for (const file of models) {
    const name = getSqlName(file);
    const path = join(directory, `${name}.csv`);
    const columns = await writeModel(database, file, path).catch((error) => {
      throw error instanceof InputError ? new InputError(`The model ${file} failed: ${error.message}`) : error;
    });
    writeStoredSchema(path, { columns });
    await database.addTable({ name, path, columns });
  }
}

async function writeModel(database: RunDatabase, file: string, path: string): Promise<SqlColumn[]> {
  const result = await querySqlFile(database, file);
  const types = result.columnTypes().map(chooseStoredType);
  const columns = result.columnNames().map((name, index) => ({ name, type: types[index].type }));
  const repeated = listDistinctNames(columns).findIndex((name, index) => name !== columns[index].name);
  if (repeated >= 0) throw new InputError(`Two columns are named ${columns[repeated].name}.`);
  async function* formatRows(): AsyncGenerator<Cell[]> {
    for await (const row of database.readRows(result))
      yield row.map((value, index) => (value === null ? null : types[index].toCell(value)));
  }
  await writeCsv(path, result.columnNames(), formatRows());
  return columns;
}

function chooseStoredType(type: DuckDBType): StoredType {
  const { typeId } = type;
  const name = String(type).toLowerCase();
  if (/^u?((tiny|small|big|huge)int|integer)$/.test(name)) return { type: 'bigint', toCell: toBigintCell };
  if (name === 'float' || name === 'double') return { type: 'double', toCell: Number };
  if (typeId === DuckDBTypeId.DECIMAL || name === 'boolean' || name === 'date') return { type: name, toCell: String };
  if (typeId === DuckDBTypeId.TIMESTAMP_TZ)
    return {
      type: 'timestamp',
      toCell: (value) => String(new DuckDBTimestampValue((value as { micros: bigint }).micros)),
    };
  if (/^timestamp(_m?s)?$/.test(name)) return { type: 'timestamp', toCell: String };
  const isNested = [DuckDBTypeId.LIST, DuckDBTypeId.ARRAY, DuckDBTypeId.STRUCT, DuckDBTypeId.MAP].includes(typeId);
  return { type: 'varchar', toCell: isNested ? formatJsonValue : String };
}

function toBigintCell(value: unknown): Cell {
  if (typeof value !== 'bigint' || BigInt.asIntN(64, value) === value) return value as Cell;
  throw new InputError(`The integer ${value} does not fit 64 bits. Cast its column to decimal(38, 0).`);
}
