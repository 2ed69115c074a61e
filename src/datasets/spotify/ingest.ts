import { createHash } from 'node:crypto';
import { appendFileSync, writeFileSync } from 'node:fs';
import { mkdtempDisposable } from 'node:fs/promises';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { flatten } from '../../../jobs/spotify_flatten/flatten.ts';
import type { Hadoop } from '../../engines/hadoop/hadoop.ts';
import { JsonDocuments, MAX_DOCUMENT_BYTES } from '../../formats/json-documents.ts';
import { getWholeFileRange, readFileRange } from '../../mapreduce/blocks/file-range.ts';
import { LineChunker } from '../../mapreduce/blocks/line-chunker.ts';
import type { RunContext } from '../../pipeline/context.ts';
import type { LandedFile } from '../../spotify/landing.ts';
import { readChunks } from '../../storage/local.ts';
import { fetchLocalCopies } from './local-copies.ts';
import { groupBySnapshot, type SpotifyPlan } from './plan.ts';

/** Where HDFS holds an output directory's copy of the snapshots. */
export function getHdfsLandingPath(hadoop: Hadoop): string {
  return `${hadoop.directory}/spotify`;
}

/** Synchronises that copy with the plan: one file for each snapshot, one response on each line. */
export async function ingestSnapshots(
  { scratch, signal }: Pick<RunContext, 'scratch' | 'signal'>,
  hadoop: Hadoop,
  plan: SpotifyPlan,
): Promise<Pick<LandedFile, 'genre' | 'day' | 'path'>[]> {
  const directory = getHdfsLandingPath(hadoop);
  const obsoletePaths = new Set((await hadoop.hdfs.list(directory)).map(({ path }) => path));
  await using work = await mkdtempDisposable(join(scratch, 'spotify-ingest-'));
  const ingested = await pLimit(4).map(groupBySnapshot(await fetchLocalCopies(plan, scratch)), async (files, index) => {
    signal.throwIfAborted();
    const [{ genre, day }] = files;
    const path = `${directory}/${day}.${escapeGenre(genre)}.${await hashFiles(files)}.jsonl`;
    if (!obsoletePaths.delete(path)) {
      await using own = await mkdtempDisposable(join(work.path, `${index}-`));
      const lines = join(own.path, 'lines');
      writeFileSync(lines, '');
      for (const file of files) await appendAsLines(file.path, lines);
      await hadoop.hdfs.upload(lines, path);
    }
    return { genre, day, path: hadoop.address + path };
  });
  for (const path of obsoletePaths) await hadoop.hdfs.remove(path);
  return ingested;
}

/** Escapes a genre for a file name, in which Hadoop rejects a colon and expands a bracket. dbt reverses it. */
function escapeGenre(genre: string): string {
  return genre.replace(/[^A-Za-z0-9-]/gu, (character) => Buffer.from(character).toString('hex').replace(/../g, '_$&'));
}

async function hashFiles(files: readonly LandedFile[]): Promise<string> {
  const content = createHash('sha256');
  for (const { path } of files) for await (const chunk of readChunks(path)) content.update(chunk);
  return content.digest('hex').slice(0, 16);
}

async function appendAsLines(file: string, lines: string): Promise<void> {
  const documents = new JsonDocuments(file, (response, bytes) => {
    // An invalid response is rejected here, where the error can name the user's file.
    flatten(response, { snapshot_day: null, genre: null });
    appendFileSync(lines, `${bytes.toString('latin1').replace(/[\r\n]/g, '')}\n`, 'latin1');
  });
  await readFileRange(
    getWholeFileRange(file),
    new LineChunker(({ bytes }) => documents.push(bytes), MAX_DOCUMENT_BYTES),
  );
  documents.end();
}
