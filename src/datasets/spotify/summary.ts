import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

export const SUMMARY_FILE = 'spotify.json';

/** Each entry of each response is counted under the first of these statuses that applies. */
export const ENTRY_STATUSES = ['local_file', 'episode', 'null_entry', 'duplicate', 'below_minimum', 'kept'] as const;

/** The contents of `spotify.json`. */
export interface SpotifySummary {
  format: 1;
  synthetic: boolean;
  entries: Record<'read' | (typeof ENTRY_STATUSES)[number], number>;
  /** The snapshots that list a track, by day and genre. The gold tables describe the last of each genre. */
  snapshots: { day: string; genre: string }[];
}

/** Reads the summary in a run's directory. */
export async function readSummary(directory: string): Promise<SpotifySummary> {
  return JSON.parse(await readFile(join(directory, SUMMARY_FILE), 'utf8'));
}

/** Writes the summary to a run's directory. */
export function writeSummary(directory: string, summary: SpotifySummary): Promise<void> {
  return writeFile(join(directory, SUMMARY_FILE), `${JSON.stringify(summary, null, 2)}\n`);
}
