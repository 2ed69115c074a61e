import { existsSync, readFileSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { join } from 'node:path';
import type { Session } from '../request.ts';
import { describeTables } from './dataset-files.ts';
import { listRuns } from './history.ts';
import { getLatestRunId, outputPaths } from './layout.ts';
import {
  CorruptRecordError,
  FORMAT,
  RECORD_FILE,
  REPORT_FILE,
  type RunRecord,
  readRecord,
  writeRecord,
} from './record.ts';

/** The report's title has this suffix if, and only if, the run is synthetic. */
const SYNTHETIC_TITLE = /<title>[^<]*\(synthetic\)/;

/** If the published run's record is missing or corrupt, rebuilds it from the run's files. The caller holds the lock. */
export async function restoreLatestRecord(session: Session): Promise<void> {
  const id = getLatestRunId(session.outputDirectory);
  if (!id) return;
  const directory = outputPaths.run(session.outputDirectory, id);
  try {
    readRecord(directory);
  } catch (error) {
    if (!(error instanceof CorruptRecordError)) throw error;
    const file = join(directory, RECORD_FILE);
    if (existsSync(file)) await rename(file, `${file}.corrupt`);
    await writeRecord(directory, await rebuildRecord(session, id, directory));
    session.progress.log(`${error.message}. It was rebuilt from the published files, without its stages and checks.`);
  }
}

async function rebuildRecord(
  { outputDirectory, datasets, engine }: Session,
  id: string,
  directory: string,
): Promise<RunRecord> {
  const report = join(directory, REPORT_FILE);
  // Without a report the run counts as real, so that the demo cannot replace it.
  const synthetic = existsSync(report) && SYNTHETIC_TITLE.test(readFileSync(report, 'utf8'));
  const description = `${RECORD_FILE} was rebuilt from the files of run ${id}`;
  const record: RunRecord = {
    format: FORMAT,
    id,
    verdict: 'passed',
    started: id.replace(/^(....)(..)(..)_(..)(..)(..)_(...)$/, '$1-$2-$3T$4:$5:$6.$7Z'),
    seconds: 0,
    engine,
    synthetic,
    skipped: [],
    chose: [description],
    notes: [],
    inputs: [],
    settings: {},
    stages: [],
    checks: [],
    dataSets: {},
    previous: listRuns(outputDirectory).find((run) => run.id < id && run.verdict === 'passed')?.id,
  };
  for (const dataset of datasets) {
    const files = await describeTables(directory, dataset);
    if (files.tables.length > 0)
      record.dataSets[dataset.name] = { run: id, synthetic, description, stages: [], ...files };
  }
  return record;
}
