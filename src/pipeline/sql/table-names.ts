import type { SqlColumn } from '../../engines/query-result.ts';

/** Precedes the SQL name of a built-in table whose own name is taken by a user's table. */
const BUILT_IN_PREFIX = 'builtin_';

/** A table's name in SQL, and whether it comes from a user's code. */
export interface NamedTable {
  name: string;
  isUserTable?: boolean;
}

/** A CSV file. Without `columns`, the names come from its header and the types from its cells. */
export interface TableFile extends NamedTable {
  path: string;
  columns?: SqlColumn[];
}

/** The SQL name of a CSV file, from its path in a run's directory. */
export function getViewName(file: string): string {
  return file.replace(/^[^/]+\/|\.csv$/g, '').replaceAll('/', '_');
}

/** A table that is computed only if a statement refers to it. */
export interface LazyTable extends NamedTable {
  /** Returns the path of a Parquet file with its rows. */
  materialize(): Promise<string>;
}

/** Renames each built-in table whose name is that of a user's table, or is in `moreUserNames`. SQL ignores case. */
export function renameShadowedTables<Table extends NamedTable>(
  tables: readonly Table[],
  moreUserNames: readonly string[] = [],
): Table[] {
  const userNames = [...tables.filter(({ isUserTable }) => isUserTable).map(({ name }) => name), ...moreUserNames];
  const usedNames = new Set(userNames.map((name) => name.toLowerCase()));
  return tables.map((table) => {
    let { name } = table;
    while (!table.isUserTable && usedNames.has(name)) name = BUILT_IN_PREFIX + name;
    return { ...table, name };
  });
}
