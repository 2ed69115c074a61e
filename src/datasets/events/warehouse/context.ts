import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { getVerifierDirectory } from '../../../pipeline/runs/layout.ts';
import type { EventsRunContext } from '../context.ts';

/** The context of a stage that needs both the event log and the cluster. */
export type WarehouseContext = EventsRunContext & Required<Pick<EventsRunContext, 'hadoop'>>;

/** In `engines/hive/`: a `Conversion`. */
export const CONVERSION_FILE = 'conversion.json';

/** How Hive read the input files. */
export interface Conversion {
  format: 1;
  /** The names of the files that it got from Millrace's parser. */
  converted: string[];
  /** The numbers of files that this run parsed, and that it took from the cache. */
  parsedCount: number;
  reusedCount: number;
}

/** Removes the output of an earlier attempt by `engine`, and returns the paths for its tables and its log. */
export async function prepareOutput(
  { directory }: EventsRunContext,
  engine: string,
): Promise<{ tableDirectory: string; logFile: string }> {
  const tableDirectory = getVerifierDirectory(directory, engine);
  const logFile = join(directory, 'logs', `${engine}.log`);
  for (const path of [tableDirectory, logFile]) await rm(path, { recursive: true, force: true });
  for (const path of [tableDirectory, join(directory, 'logs')]) await mkdir(path, { recursive: true });
  return { tableDirectory, logFile };
}
