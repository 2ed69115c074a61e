import type { TableDefinition } from './definition.ts';

/** The definition with this name. It throws if there is none. */
export function getTable(tables: readonly TableDefinition[], name: string): TableDefinition {
  const table = tables.find((candidate) => candidate.name === name);
  if (!table) throw new Error(`No table is defined with the name ${name}.`);
  return table;
}

/** The tables that a verification engine computes again. */
export function listVerifiedTables(tables: readonly TableDefinition[], verifier: string): TableDefinition[] {
  return tables.filter(({ verifiers }) => verifiers?.includes(verifier));
}

/** A table's column names, in the order of its file. */
export function listColumnNames({ columns }: TableDefinition): string[] {
  return Object.keys(columns);
}

/** The name of a table's file in a run's directory. */
export function getTableFileName({ name }: TableDefinition): string {
  return `${name}.csv`;
}
