import { copyFile, link, mkdir, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Session } from '../request.ts';
import { listDatasetFiles } from '../runs/dataset-files.ts';
import { outputPaths } from '../runs/layout.ts';
import type { RunRecord } from '../runs/record.ts';

/** Copies into a run the published files of each dataset that it lacks, unless only one of the two runs is synthetic. */
export async function copyPreviousTables(
  { outputDirectory, datasets }: Session,
  record: RunRecord,
  latest: RunRecord,
): Promise<void> {
  if (latest.synthetic !== record.synthetic) return;
  const [source, destination] = [latest, record].map(({ id }) => outputPaths.run(outputDirectory, id));
  for (const dataset of datasets.filter(({ name }) => latest.dataSets[name] && !record.dataSets[name])) {
    for (const file of await listDatasetFiles(source, dataset))
      await linkOrCopy(join(source, file), join(destination, file));
    record.dataSets[dataset.name] = latest.dataSets[dataset.name];
  }
}

async function linkOrCopy(source: string, destination: string): Promise<void> {
  await mkdir(dirname(destination), { recursive: true });
  await rm(destination, { force: true });
  // Not every file system supports hard links.
  await link(source, destination).catch(() => copyFile(source, destination));
}
