import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { DuckDBResult } from '@duckdb/node-api';
import { RunDatabase } from '../../../pipeline/sql/run-database.ts';
import { createFileAtomically } from '../../../storage/atomic-file.ts';
import type { EventsRunContext } from '../context.ts';
import { EVENTS_TABLE } from '../kept-events/names.ts';

/** Opens DuckDB on the event tables that are staged in a run's directory, and on its kept events. */
export async function openStagedTables(
  context: EventsRunContext,
  futureNames: readonly string[] = [],
): Promise<RunDatabase> {
  const { scratch, signal } = context;
  const files = await context.listStagedFiles();
  const events = { name: EVENTS_TABLE, materialize: () => materializeEvents(context) };
  return RunDatabase.open([...files, events], { signal, futureNames, temporaryDirectory: join(scratch, 'sql-spill') });
}

/** Runs the query in a user's SQL file. */
export function querySqlFile(database: RunDatabase, file: string): Promise<DuckDBResult> {
  return database.query(readFileSync(file, 'utf8'), { onlySelect: true });
}

/** The models and the gate share one file. */
async function materializeEvents({ plan, runner, scratch, signal, onProgress }: EventsRunContext): Promise<string> {
  const path = join(scratch, 'events.parquet');
  if (existsSync(path)) return path;
  const { writeEventsParquet } = await import('../kept-events/write-parquet.ts');
  await createFileAtomically(path, async (file) => {
    await writeEventsParquet({ plan, runner, scratch, signal, onProgress }, file);
  });
  return path;
}
