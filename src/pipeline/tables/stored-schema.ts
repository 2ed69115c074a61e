import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import type { SqlColumn } from '../../engines/query-result.ts';
import { COLUMN_TYPES } from '../../tables/column-types.ts';
import type { TableDefinition } from '../../tables/definition.ts';

/** The definition of a user's table. It is stored beside the table's file, so that a run is readable without the code. */
export interface StoredSchema {
  columns: SqlColumn[];
}

/** The columns of a definition, with their SQL types. */
export function listSqlColumns({ columns }: Pick<TableDefinition, 'columns'>): SqlColumn[] {
  return Object.entries(columns).map(([name, type]) => ({ name, type: COLUMN_TYPES[type].sql }));
}

/** Stores the schema of the CSV file `tablePath`. */
export function writeStoredSchema<Schema extends StoredSchema>(tablePath: string, schema: Schema): void {
  writeFileSync(getSchemaPath(tablePath), `${JSON.stringify(schema, null, 2)}\n`);
}

/** The schema of the CSV file `tablePath`, if it has one. */
export function readStoredSchema<Schema extends StoredSchema>(tablePath: string): Schema | undefined {
  const path = getSchemaPath(tablePath);
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined;
}

function getSchemaPath(tablePath: string): string {
  return tablePath.replace(/\.csv$/, '.schema.json');
}
