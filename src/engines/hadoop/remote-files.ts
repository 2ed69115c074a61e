import { getParentAddress } from '../../storage/location.ts';
import { RemoteFiles } from '../../storage/remote-files.ts';
import type { Entry } from '../../storage/storage.ts';
import type { EngineConfig } from '../config.ts';
import type { Connection } from './connect.ts';

/** Opens remote files outside a run on the cluster. It connects to Hadoop at most once, for the first file in HDFS. */
export function openRemoteFiles(config: EngineConfig, signal?: AbortSignal): RemoteFiles & AsyncDisposable {
  let connection: Promise<Connection> | undefined;
  const files = new RemoteFiles(async (location) => {
    connection ??= import('./connect.ts').then(({ connect }) => connect(config, { signal }));
    return (await connection).getFileSystem(location).hdfs;
  }, signal);
  const close = async () =>
    connection?.then(
      ({ gateway }) => gateway.close(),
      () => {},
    );
  return Object.assign(files, { [Symbol.asyncDispose]: close });
}

/** The files that remote inputs match. Each `path` is a full address. */
export async function listRemoteFiles(
  inputs: readonly string[],
  config: EngineConfig,
  signal?: AbortSignal,
): Promise<Entry[]> {
  await using remoteFiles = openRemoteFiles(config, signal);
  const lists: Entry[][] = [];
  for (const input of inputs) lists.push(await remoteFiles.match(input));
  return lists.flat();
}

/** The current entry of each remote file, by address. A file that is gone has no entry. */
export async function statRemoteFiles(
  addresses: readonly string[],
  config: EngineConfig,
  signal?: AbortSignal,
): Promise<Map<string, Entry>> {
  await using remoteFiles = openRemoteFiles(config, signal);
  const files = new Map<string, Entry>();
  // One listing for each directory takes fewer requests than one for each file.
  for (const directory of new Set(addresses.map(getParentAddress)))
    for (const entry of await remoteFiles.list(directory)) files.set(entry.path, entry);
  return files;
}
