// Removes the rows, snapshots and files of the runs that are no longer kept.
import { type Catalog, runForEach } from './catalog.ts';
import type { LakeTable } from './manifest.ts';

/** `tables` with only the runs in `runIds`, without the tables that then have none. The history is unchanged. */
export function retainRuns(tables: readonly LakeTable[], runIds: ReadonlySet<string | undefined>): LakeTable[] {
  return tables.flatMap((table) => {
    if (table.isHistory) return table;
    const runs = Object.entries(table.runs).filter(([runId]) => runIds.has(runId));
    return runs.length > 0 ? { ...table, runs: Object.fromEntries(runs) } : [];
  });
}

/** Deletes from each table the partitions of the runs that it does not list. */
export function deleteOtherRuns(catalog: Catalog, tables: readonly LakeTable[]): Promise<void> {
  return runForEach(tables, ({ table, runs }) => catalog.run('delete-runs', { table, keptRunIds: Object.keys(runs) }));
}

/** Drops tables of the `lake` schema with their files. */
export function dropTables(catalog: Catalog, names: readonly string[]): Promise<void> {
  return runForEach(names, (table) => catalog.run('drop-table', { table }));
}

/** Expires all but the current snapshot of each table, and removes the orphan files of those in `tablesWithOrphans`. */
export function expireSnapshots(
  catalog: Catalog,
  tables: readonly LakeTable[],
  tablesWithOrphans: readonly LakeTable[],
): Promise<void> {
  return runForEach(tables, async ({ table }) => {
    await catalog.run('expire-snapshots', { table });
    if (tablesWithOrphans.some((other) => other.table === table)) await catalog.run('remove-orphan-files', { table });
  });
}
