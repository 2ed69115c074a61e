import { resolve } from 'node:path';
import { raceWithSignal } from '../../support/abortable.ts';
import { createFileAtomically } from '../atomic-file.ts';
import type { Checksum } from '../checksum.ts';
import { type Content, createHdfs, readContentChunks } from '../hdfs.ts';
import { compareByPath, type Entry, type Hdfs } from '../storage.ts';
import type { Gateway } from './gateway.ts';

/** The bytes of a stream that are sent in one request. */
const REQUEST_BYTES = 4 << 20;

/** The HDFS at an address such as `hdfs://nameservice`, through Hadoop's own client. The signal stops transfers. */
export function createGatewayHdfs(gateway: Gateway, address: string, signal?: AbortSignal): Hdfs {
  const sendCall = <Result>(op: string, path: string, parameters = {}) =>
    gateway.call<Result>(op, { address, path, ...parameters });
  const transfer = <Result = void>(op: string, path: string, parameters: object) =>
    raceWithSignal(sendCall<Result>(op, path, parameters), signal);

  async function create(path: string, content: Content): Promise<void> {
    if ('file' in content) return transfer('create', path, { file: resolve(content.file) });
    let chunks: Uint8Array[] = [];
    let byteCount = 0;
    const sendChunks = async (isLast: boolean) => {
      const base64 = Buffer.concat(chunks).toString('base64');
      [chunks, byteCount] = [[], 0];
      await transfer('write', path, { base64, isLast });
    };
    for await (const chunk of readContentChunks(content)) {
      chunks.push(chunk);
      byteCount += chunk.length;
      if (byteCount >= REQUEST_BYTES) await sendChunks(false);
    }
    await sendChunks(true);
  }

  return createHdfs({
    stat: (path) => sendCall<Entry>('stat', path),
    list: async (directory) => ((await sendCall<Entry[]>('list', directory)) ?? []).sort(compareByPath),
    read: async (path) => Buffer.from((await sendCall<string>('read', path)) as string, 'base64'),
    readRange: async (path, start, end) =>
      Buffer.from((await transfer<string>('readRange', path, { start, end })) as string, 'base64'),
    download: (path, localFile) => createFileAtomically(localFile, (file) => transfer('download', path, { file })),
    create,
    checksum: (path) => sendCall<Checksum>('checksum', path),
    replace: (path, to) => sendCall('replace', path, { to }),
    rename: async (path, to) => (await sendCall('rename', path, { to })) === true,
    makeDirectory: async (path) => void (await sendCall('makeDirectory', path)),
    remove: async (path) => void (await sendCall('remove', path)),
    concat: (path, sources) => sendCall('concat', path, { sources }),
    freeBytes: async (path) => (await sendCall('freeBytes', path)) as number,
  });
}
