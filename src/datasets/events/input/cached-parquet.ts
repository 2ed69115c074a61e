import { dirname, join } from 'node:path';
import type { SniffedFile } from '../../../events/layout/sniff.ts';
import { createParquetRequest } from '../../../pipeline/parquet-copy.ts';
import type { PartState } from '../../../storage/conversion.ts';
import type { FoundFile } from '../../../storage/find-inputs.ts';
import { toHdfsAddress } from '../../../storage/location.ts';
import { mapConcurrently } from '../../../support/map-concurrently.ts';
import type { InspectedFile, InspectionContext } from './inspected-file.ts';
import type { ParquetReader } from './parquet-reader.ts';

/** Beside a working copy: its `SniffedFile`, or `null` if it has no rows. */
const LAYOUT_FILE = '_layout.json';

/** Inspects Parquet files, and keeps their working copies in `storage`, if any. A file is converted again only if it or the settings change. */
export async function inspectCachedParquet(
  files: readonly FoundFile[],
  { candidates, transformDigests, scratch, storage }: InspectionContext,
): Promise<(InspectedFile | undefined)[]> {
  using cleanUp = new DisposableStack();
  let reader: Promise<ParquetReader> | undefined;
  /** DuckDB is loaded only if a file needs converting. */
  async function inspect(
    localFile: FoundFile,
    workingCopy: string,
    part?: PartState,
  ): Promise<InspectedFile | undefined> {
    const [{ inspectParquet }, { openParquetReader }] = await Promise.all([
      import('./parquet.ts'),
      import('./parquet-reader.ts'),
    ]);
    reader ??= openParquetReader(join(scratch, 'duckdb'), storage?.isCluster ? 1 : files.length).then((opened) =>
      cleanUp.use(opened),
    );
    return inspectParquet(await reader, localFile, candidates, workingCopy, part);
  }
  if (!storage)
    return await mapConcurrently(files, (file, index) => inspect(file, join(scratch, `converted-${index}`)));

  const settings = [candidates.sources, candidates.headerless, transformDigests];
  async function convert(localFile: FoundFile, workingCopy: string, part?: PartState): Promise<Record<string, string>> {
    const inspected = await inspect(localFile, workingCopy, part);
    const { match, isRecognized, inputColumns, layout, sampleRows } = inspected ?? {};
    return {
      [LAYOUT_FILE]: JSON.stringify(inspected ? { match, isRecognized, inputColumns, layout, sampleRows } : null),
    };
  }
  const cache = await storage.openConversions();
  const { remoteFiles, isCluster } = storage;
  const copies = await cache.getCopies(
    files.map((file) => createParquetRequest(file, { settings, convert, remoteFiles, scratch })),
  );
  return mapConcurrently(copies, async ({ path, bytes }, index) => {
    const sniffed: SniffedFile | null = JSON.parse(String(await cache.storage.read(`${dirname(path)}/${LAYOUT_FILE}`)));
    const copy = isCluster ? { path: toHdfsAddress(path), remote: { size: bytes } } : { path };
    return sniffed ? { ...files[index], ...copy, ...sniffed } : undefined;
  });
}
