import { createSniffer, type Sniffer } from '../../../events/layout/sniff-series.ts';
import { PARQUET_MAGIC } from '../../../formats/parquet-footer.ts';
import { getWholeFileRange, readHead } from '../../../mapreduce/blocks/file-range.ts';
import type { FoundFile } from '../../../storage/find-inputs.ts';
import { isRemoteAddress } from '../../../storage/location.ts';
import type { ReadRange } from '../../../storage/remote-files.ts';
import { InputError } from '../../../support/errors.ts';
import { mapConcurrently } from '../../../support/map-concurrently.ts';
import type { InspectedFile, InspectionContext } from './inspected-file.ts';
import { HEAD_BYTES, readTextHead } from './read-blocks.ts';
import { probeRemoteFile, type ReadableFile } from './remote-content.ts';

/** Finds each file's source and layout. An empty file has neither. */
export async function inspectFiles(
  files: readonly FoundFile[],
  context: InspectionContext,
): Promise<(InspectedFile | undefined)[]> {
  const { candidates, storage } = context;
  const sniff = createSniffer(candidates);
  const parquetIndexes: number[] = [];
  const inspected = await mapConcurrently(files, async (foundFile, index) => {
    const { file, isParquet, readRange } = await probeFile(foundFile, storage?.remoteFiles.readRange);
    if (!isParquet) return inspectText(file, sniff, readRange);
    parquetIndexes.push(index);
  });

  parquetIndexes.sort((a, b) => a - b);
  if (parquetIndexes.length > 0) {
    const { inspectCachedParquet } = await import('./cached-parquet.ts');
    const converted = await inspectCachedParquet(
      parquetIndexes.map((index) => files[index]),
      context,
    );
    for (const [position, index] of parquetIndexes.entries()) inspected[index] = converted[position];
  } else if (storage && !storage.isCluster) await (await storage.openConversions()).getCopies([]);
  return inspected;
}

/** Finds whether a file starts as Parquet files do, and what `readBlocks` needs to read it. */
export async function probeFile(
  file: FoundFile,
  readRange?: ReadRange,
): Promise<{ file: ReadableFile; isParquet: boolean; readRange?: ReadRange }> {
  if (!isRemoteAddress(file.path))
    return {
      file,
      isParquet: getWholeFileRange(file.path).size > 0 && readHead(file.path, 4).toString() === PARQUET_MAGIC,
    };
  const { head, ...probed } = await probeRemoteFile(file, readRange as ReadRange);
  return { ...probed, isParquet: head.toString('latin1', 0, 4) === PARQUET_MAGIC };
}

async function inspectText(
  file: ReadableFile,
  sniff: Sniffer,
  readRange?: ReadRange,
): Promise<InspectedFile | undefined> {
  const head = await readTextHead(file, readRange);
  const sniffed = sniff(head, file.name);
  if (!sniffed && head.length >= HEAD_BYTES)
    throw new InputError(`${file.name} has only blank lines in its first ${HEAD_BYTES} bytes.`);
  return sniffed && { ...file, ...sniffed };
}
