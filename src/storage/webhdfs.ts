import type { IncomingMessage } from 'node:http';
import { join } from 'node:path/posix';
import { buffer, json } from 'node:stream/consumers';
import { writeFileAtomically } from './atomic-file.ts';
import type { Checksum } from './checksum.ts';
import { createHdfs } from './hdfs.ts';
import { compareByPath, type Entry, type Hdfs } from './storage.ts';
import { callWebHdfs, type WebHdfsCall, type WebHdfsOptions } from './webhdfs-request.ts';

interface FileStatus {
  pathSuffix: string;
  type: 'FILE' | 'DIRECTORY' | 'SYMLINK';
  length: number;
  modificationTime: number;
  fileId: number;
}

/** The response bodies of the operations that return JSON. */
interface JsonResponses {
  GETFILESTATUS: { FileStatus?: FileStatus };
  LISTSTATUS: { FileStatuses?: { FileStatus: FileStatus[] } };
  GETFILECHECKSUM: { FileChecksum: Checksum };
  GETSTATUS: { FsStatus: { remaining: number } };
  MKDIRS: { boolean: boolean };
  RENAME: { boolean: boolean };
  DELETE: { boolean: boolean };
}

/** The sources of a CONCAT are in its URL, which the NameNode limits to 64 KiB. */
const MAX_CONCAT_SOURCES = 64;

/** HDFS through its REST API, which needs no JVM. It is for a cluster without Kerberos that keeps one replica. */
export function createWebHdfs(options: WebHdfsOptions): Hdfs {
  const sendCall = <Result>(details: WebHdfsCall<Result>) => callWebHdfs(options, details);
  const requestJson = <Op extends keyof JsonResponses>(
    method: WebHdfsCall<unknown>['method'],
    op: Op,
    path: string,
    query = {},
  ) =>
    sendCall({
      method,
      path,
      query: { op, ...query },
      read: (response) => json(response) as Promise<JsonResponses[Op]>,
      onMissing: op === 'GETFILESTATUS' || op === 'LISTSTATUS' ? () => ({}) as JsonResponses[Op] : undefined,
    });
  const openFile = <Result>(path: string, read: (response: IncomingMessage) => Promise<Result>, range = {}) =>
    sendCall({ method: 'GET', path, query: { op: 'OPEN', ...range }, read });

  return createHdfs({
    async stat(path) {
      const status = (await requestJson('GET', 'GETFILESTATUS', path)).FileStatus;
      return status && createEntry(path, status);
    },
    async list(directory) {
      const statuses = (await requestJson('GET', 'LISTSTATUS', directory)).FileStatuses?.FileStatus ?? [];
      return statuses.map((status) => createEntry(directory, status)).sort(compareByPath);
    },
    read: (path) => openFile(path, buffer),
    readRange: (path, start, end) => openFile(path, buffer, { offset: String(start), length: String(end - start) }),
    download: (path, localFile) => openFile(path, (response) => writeFileAtomically(localFile, response)),
    async create(path, content, onSent) {
      await sendCall({
        method: 'PUT',
        path,
        query: { op: 'CREATE', overwrite: 'true' },
        content,
        onSent,
        read: buffer,
      });
    },
    async replace(path, destination) {
      await sendCall({
        method: 'PUT',
        path,
        query: { op: 'RENAME', destination, renameoptions: 'OVERWRITE' },
        read: buffer,
      });
    },
    async concat(path, allSources) {
      for (let index = 0; index < allSources.length; index += MAX_CONCAT_SOURCES) {
        const sources = allSources.slice(index, index + MAX_CONCAT_SOURCES).join(',');
        await sendCall({ method: 'POST', path, query: { op: 'CONCAT', sources }, read: buffer });
      }
    },
    checksum: async (path) => (await requestJson('GET', 'GETFILECHECKSUM', path)).FileChecksum,
    rename: async (path, destination) => (await requestJson('PUT', 'RENAME', path, { destination })).boolean,
    makeDirectory: async (path) => void (await requestJson('PUT', 'MKDIRS', path)),
    remove: async (path) => void (await requestJson('DELETE', 'DELETE', path, { recursive: 'true' })),
    freeBytes: async () => (await requestJson('GET', 'GETSTATUS', '/')).FsStatus.remaining,
  });
}

function createEntry(parent: string, { pathSuffix, type, length, modificationTime, fileId }: FileStatus): Entry {
  return {
    path: join(parent, pathSuffix),
    isDirectory: type === 'DIRECTORY',
    bytes: length,
    modified: modificationTime,
    identity: `${fileId}:${length}:${modificationTime}`,
  };
}
