import { join } from 'node:path';
import { type Hadoop, INPUT_LEASE } from '../../../engines/hadoop/hadoop.ts';
import { openRemoteFiles } from '../../../engines/hadoop/remote-files.ts';
import type { CommandContext } from '../../../pipeline/context.ts';
import { type CopyCache, type CopyRequest, getCopyPath, openLocalCopyCache } from '../../../storage/copy-cache.ts';
import type { FoundFile } from '../../../storage/find-inputs.ts';
import { isRemoteAddress } from '../../../storage/location.ts';
import type { RemoteFiles } from '../../../storage/remote-files.ts';

/** Where a plan finds remote files, and keeps copies of files. */
export interface InputStorage extends AsyncDisposable {
  /** The jobs run on a cluster, so remote files are not downloaded, and conversions are stored in HDFS. */
  isCluster: boolean;
  remoteFiles: RemoteFiles;
  /** The files with paths that the jobs' runner can read. */
  fetchFiles(files: FoundFile[]): Promise<FoundFile[]>;
  openConversions(): Promise<CopyCache>;
}

/** The storage of the local engine. `directory` keeps the downloads and conversions of the last plan that used it. */
export function openLocalInputStorage(
  { config, signal }: Pick<CommandContext, 'config' | 'signal'>,
  directory: string,
): InputStorage {
  const remoteFiles = openRemoteFiles(config, signal);
  const createDownloadRequest = (file: FoundFile): CopyRequest => ({
    key: [file.path, file.identity],
    name: file.name,
    estimatedBytes: file.bytes,
    async write(_, copyDirectory) {
      await remoteFiles.download(file.path, getCopyPath(copyDirectory));
      await remoteFiles.assertUnchanged(file);
    },
  });
  return {
    isCluster: false,
    remoteFiles,
    async fetchFiles(files) {
      const downloads = files.filter(({ path }) => isRemoteAddress(path));
      const cache = openLocalCopyCache(join(directory, 'downloads'));
      const copies = await cache.getCopies(downloads.map(createDownloadRequest));
      const paths = new Map(downloads.map((file, index) => [file, copies[index].path]));
      return files.map((file) => ({ ...file, path: paths.get(file) ?? file.path }));
    },
    openConversions: async () => openLocalCopyCache(join(directory, 'conversions')),
    [Symbol.asyncDispose]: remoteFiles[Symbol.asyncDispose],
  };
}

/** The storage of the `hadoop` engine. Without `context.hadoop` it calls `context.connect` on first use. */
export async function openClusterInputStorage(
  context: Pick<CommandContext, 'config'> & { hadoop?: Hadoop; connect?(): Promise<Hadoop | undefined> },
  inputs: readonly string[],
): Promise<InputStorage> {
  const resources = new AsyncDisposableStack();
  let hadoop = context.hadoop;
  const connect = async () => (hadoop ??= resources.use((await context.connect?.()) as Hadoop));
  return {
    isCluster: true,
    remoteFiles: inputs.some(isRemoteAddress) ? (await connect()).runner.remote.files : openRemoteFiles(context.config),
    fetchFiles: async (files) => files,
    async openConversions() {
      const { runner, retain } = await connect();
      const { copies } = runner.remote;
      if (context.hadoop) return copies;
      // The jobs use another connection, so the copies need a lease that outlasts this one.
      const getCopies: CopyCache['getCopies'] = async (requests) => {
        const entries = await copies.getCopies(requests);
        await retain(
          INPUT_LEASE,
          entries.map(({ path }) => path),
        );
        return entries;
      };
      return { ...copies, getCopies };
    },
    [Symbol.asyncDispose]: () => resources.disposeAsync(),
  };
}
