import { Readable } from 'node:stream';
import { createGzip } from 'node:zlib';
import { decompressFile, detectCompression, MAGIC_BYTES } from '../../formats/compression.ts';
import { type CopyRequest, getCopyPath } from '../../storage/copy-cache.ts';
import { localFiles } from '../../storage/local.ts';
import { isHadoopLocation, isRemoteAddress, parseLocation, toHdfsAddress } from '../../storage/location.ts';
import { streamRange } from '../../storage/read-range.ts';
import { createChangedError } from '../../storage/remote-files.ts';
import type { Entry } from '../../storage/storage.ts';
import { mapConcurrently } from '../../support/map-concurrently.ts';
import { type FileRange, getWholeFileRange } from '../blocks/file-range.ts';
import type { JobRun } from '../runner.ts';
import type { YarnCluster } from './cluster.ts';

/** A whole file in HDFS. Its `file` is the name that the job sees. */
export interface HdfsInput extends FileRange {
  /** For Hadoop's client. */
  uri: string;
  /** For `RemoteFiles`. */
  address: string;
}

/** A whole local or remote file. */
type SourceFile = FileRange & Pick<Entry, 'identity'>;

/** Finds a run's inputs. Those that tasks cannot read in place are put in the upload cache. */
export async function locateInputs(
  cluster: YarnCluster,
  { inputs, inputNames = {}, onProgress }: JobRun,
): Promise<HdfsInput[]> {
  const sources = await findSources(cluster, inputs);
  const outsideFiles = sources.filter((source) => !isReadInPlace(source));
  const copies = await cacheSources(cluster, outsideFiles, (done) => onProgress?.({ phase: 'upload', done }));
  return sources.map((source) => {
    const [copy, name] = [copies.get(source), inputNames[source.file] ?? source.file];
    if (copy) return toHdfsInput(cluster, copy, name);
    const location = parseLocation(source.file);
    return {
      ...source,
      file: name,
      address: source.file,
      uri: cluster.getFileSystem(location).address + location.path,
    };
  });
}

/** Puts local and remote files in the upload cache, and returns their paths there. */
export async function cacheFiles(cluster: YarnCluster, files: readonly string[]): Promise<string[]> {
  const sources = await findSources(cluster, files);
  const copies = await cacheSources(cluster, sources);
  return sources.map((source) => copies.get(source)?.path as string);
}

/** Describes a file that Millrace wrote in the default file system. */
export function toHdfsInput(
  cluster: YarnCluster,
  { path, bytes }: Pick<Entry, 'path' | 'bytes'>,
  name: string,
): HdfsInput {
  const compression = path.endsWith('.gz') ? 'gzip' : undefined;
  const range = { file: name, size: bytes, start: 0, end: bytes, compression } as const;
  return { ...range, uri: cluster.address + path, address: toHdfsAddress(path) };
}

async function findSources({ remoteFiles }: YarnCluster, inputs: readonly string[]): Promise<SourceFile[]> {
  const matches = await mapConcurrently(inputs, async (input) => {
    if (!isRemoteAddress(input))
      return [{ ...getWholeFileRange(input), identity: (await localFiles.stat(input))?.identity }];
    const exactEntry = await remoteFiles.stat(input);
    const entries =
      exactEntry?.isDirectory === false ? [{ ...exactEntry, path: input }] : await remoteFiles.find(input);
    return mapConcurrently(entries, async ({ path, bytes, identity }) => {
      const compression = detectCompression(await remoteFiles.readRange(path, 0, Math.min(bytes, MAGIC_BYTES)));
      return { file: path, size: bytes, start: 0, end: bytes, compression, identity };
    });
  });
  return matches.flat();
}

/** Hadoop decodes zstd only with native code. */
function isReadInPlace({ file, compression }: SourceFile): boolean {
  return isHadoopLocation(parseLocation(file)) && compression !== 'zstd';
}

async function cacheSources(cluster: YarnCluster, sources: SourceFile[], onProgress?: (done: number) => void) {
  const { uploads = [], streams = [] } = Object.groupBy(sources, ({ file, compression }) =>
    isRemoteAddress(file) || compression === 'zstd' ? 'streams' : 'uploads',
  );
  const paths = await cluster.uploadCache.ingest(
    uploads.map(({ file }) => file),
    onProgress,
  );
  const copies = await cluster.uploadCache.getCopies(
    streams.map((source) => createCopyRequest(cluster, source)),
    onProgress,
  );
  return new Map<SourceFile, Pick<Entry, 'path' | 'bytes'>>([
    ...uploads.map((source, index) => [source, { path: paths[index], bytes: source.size }] as const),
    ...streams.map((source, index) => [source, copies[index]] as const),
  ]);
}

/** Streams a file into HDFS, and converts zstd to gzip. */
function createCopyRequest({ remoteFiles }: YarnCluster, source: SourceFile): CopyRequest {
  const { file, size, compression, identity } = source;
  const isRemote = isRemoteAddress(file);
  const openRemote = (start = 0) => streamRange(remoteFiles.readRange, file, start, size);
  const recompress = () =>
    Readable.from(decompressFile({ file, size, compression: 'zstd', open: isRemote ? openRemote : undefined })).compose(
      createGzip({ level: 1, chunkSize: 1 << 20 }),
    );
  return {
    key: ['stream', isRemote ? file : parseLocation(file).path, identity],
    name: file,
    estimatedBytes: size,
    async write(storage, directory) {
      await storage.writeStream(
        getCopyPath(directory, Boolean(compression)),
        compression === 'zstd' ? recompress : openRemote,
      );
      if ((await (isRemote ? remoteFiles : localFiles).stat(file))?.identity !== identity)
        throw createChangedError(file);
    },
  };
}
