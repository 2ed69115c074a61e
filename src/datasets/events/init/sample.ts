import { isUtf8 } from 'node:buffer';
import { mkdtempDisposable } from 'node:fs/promises';
import { join } from 'node:path';
import { refuseOtherFormats, splitHead } from '../../../events/layout/head.ts';
import { readPartitions } from '../../../events/layout/input-columns.ts';
import { readFileSample, type SniffedFile, sniffFile } from '../../../events/layout/sniff.ts';
import { parseRecords } from '../../../events/parse/line-reader.ts';
import type { EventRecord } from '../../../events/parse/record-paths.ts';
import { SOURCES } from '../../../events/sources/built-in.ts';
import { downloadFiles } from '../../../storage/download.ts';
import type { FoundFile } from '../../../storage/find-inputs.ts';
import type { ReadRange, RemoteFiles } from '../../../storage/remote-files.ts';
import { InputError } from '../../../support/errors.ts';
import { probeFile } from '../input/inspect.ts';
import { getFileRange, readBlocks, readTextHead } from '../input/read-blocks.ts';
import type { ReadableFile } from '../input/remote-content.ts';

const MAX_TEXT_FILES = 64;
const MAX_PARQUET_FILES = 16;
const MAX_TEXT_BYTES = 4 << 20;
const MAX_PARQUET_ROWS = 5000;
/** The number of evenly spaced ranges that are read of a large uncompressed file. */
const RANGES_PER_FILE = 16;

/** Some rows of one file. */
export interface InputSample {
  name: string;
  /** Each row, with the file's `key=value` directories as columns too. */
  records: EventRecord[];
  /** What `run` makes of the file without a config, unless it refuses it. */
  sniffed?: SniffedFile;
  /** Its columns are numbered. */
  isHeaderless: boolean;
  /** `records` are all of its rows. */
  isComplete: boolean;
  isUtf8: boolean;
}

/** Samples evenly spaced files, at a cost that does not grow with their size. */
export async function sampleFiles(
  files: readonly FoundFile[],
  scratch: string,
  remoteFiles: RemoteFiles,
): Promise<InputSample[]> {
  const probe = (file: FoundFile) => probeFile(file, remoteFiles.readRange);
  const selected = selectEvenly(files, (await probe(files[0])).isParquet ? MAX_PARQUET_FILES : MAX_TEXT_FILES);
  const samples: InputSample[] = [];
  for (const foundFile of selected) {
    const { file, isParquet, readRange } = await probe(foundFile);
    const sample = isParquet
      ? await sampleParquet(file, Math.ceil(MAX_PARQUET_ROWS / selected.length), scratch, remoteFiles)
      : await sampleText(file, MAX_TEXT_BYTES / selected.length, readRange);
    if (sample) samples.push(sample);
  }
  return samples;
}

/** At most `maxCount` evenly spaced items, starting with the first. */
export function selectEvenly<Item>(items: readonly Item[], maxCount: number): Item[] {
  const count = Math.min(items.length, maxCount);
  return Array.from({ length: count }, (_, index) => items[Math.floor((index * items.length) / count)]);
}

async function sampleParquet(
  file: FoundFile,
  maxRows: number,
  scratch: string,
  remoteFiles: RemoteFiles,
): Promise<InputSample | undefined> {
  await using workspace = await mkdtempDisposable(join(scratch, 'sample-'));
  const [localFile] = await downloadFiles([file], remoteFiles, workspace.path);
  const path = join(workspace.path, 'rows');
  const { copyFirstRows } = await import('../input/parquet.ts');
  await copyFirstRows(localFile, path, maxRows);
  const sample = await sampleText({ ...file, path, remote: undefined }, 8 * MAX_TEXT_BYTES);
  return sample && { ...sample, isComplete: sample.isComplete && sample.records.length < maxRows };
}

async function sampleText(
  file: ReadableFile,
  maxBytes: number,
  readRange?: ReadRange,
): Promise<InputSample | undefined> {
  const { name } = file;
  const head = await readTextHead(file, readRange);
  refuseOtherFormats(head, name);
  const headLines = splitHead(head);
  if (headLines.length === 0) return undefined;
  const sniffed = sniffWithoutConfig(head, name);
  const layout = sniffed?.layout.format === 'delimited' ? sniffed.layout : undefined;
  const knownTable = layout?.header || layout?.isUnquoted ? { ...layout, headerEnd: layout.dataStart } : undefined;
  const table = knownTable ?? readFileSample(headLines, name).table;

  const { bytes, isComplete } = await readRanges(file, maxBytes, readRange);
  const lines = bytes.toString('utf8', table?.headerEnd).split(/[\r\n]+/);
  const records = parseRecords(lines, table).map((record) => ({ ...readPartitions(name), ...record }));
  return { name, records, sniffed, isHeaderless: !!table && !table.header, isComplete, isUtf8: isUtf8(bytes) };
}

function sniffWithoutConfig(head: Buffer, name: string): SniffedFile | undefined {
  try {
    const sniffed = sniffFile(head, name, { sources: SOURCES, headerless: 'generic' });
    return sniffed?.isRecognized ? sniffed : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** Whole lines from several offsets of a file, or from its start if it is compressed. */
async function readRanges(
  file: ReadableFile,
  maxBytes: number,
  readRange?: ReadRange,
): Promise<{ bytes: Buffer; isComplete: boolean }> {
  const { size, compression } = getFileRange(file);
  const rangeCount = compression || size <= maxBytes ? 1 : RANGES_PER_FILE;
  const blocks: Buffer[] = [];
  let byteCount = 0;
  for (let index = 0; index < rangeCount; index++) {
    const start = Math.floor((index * size) / rangeCount);
    const range = rangeCount > 1 ? { start, end: start + Math.floor(maxBytes / rangeCount) } : {};
    const addBlock = ({ bytes }: { bytes: Buffer }): boolean => {
      blocks.push(Buffer.from(bytes));
      byteCount += bytes.length;
      return rangeCount > 1 || byteCount <= maxBytes;
    };
    await readBlocks(file, addBlock, { ...range, readRange });
  }
  return { bytes: Buffer.concat(blocks), isComplete: rangeCount === 1 && byteCount <= maxBytes };
}
