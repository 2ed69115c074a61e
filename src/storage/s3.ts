import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import {
  DeleteObjectCommand,
  GetObjectCommand,
  HeadObjectCommand,
  ListObjectsV2Command,
  NoSuchBucket,
  NotFound,
  paginateListObjectsV2,
  S3Client,
} from '@aws-sdk/client-s3';
import { Upload } from '@aws-sdk/lib-storage';
import { getErrorMessage, InputError, RunError } from '../support/errors.ts';
import { writeFileAtomically } from './atomic-file.ts';
import { readChunks } from './local.ts';
import { createDirectoryEntry, createFileEntry, getKey, getPrefix, listPrefix } from './s3-listing.ts';
import type { Entry, Storage } from './storage.ts';

/** One bucket, with the AWS SDK's default credentials, region and endpoint. `abortSignal` cancels downloads. */
export function openS3Bucket(Bucket: string, abortSignal?: AbortSignal): Storage {
  const client = new S3Client({
    // Servers other than Amazon's, such as MinIO, have no host name for each bucket.
    forcePathStyle: Boolean(process.env.AWS_ENDPOINT_URL_S3 ?? process.env.AWS_ENDPOINT_URL),
    followRegionRedirects: true,
    requestHandler: { connectionTimeout: 10_000, socketTimeout: 120_000 },
  });
  const getObject = async (path: string, Range?: string): Promise<Readable> =>
    (await client.send(new GetObjectCommand({ Bucket, Key: getKey(path), Range }), { abortSignal })).Body as Readable;
  const putObject = async (path: string, Body: string | Uint8Array | Readable): Promise<void> => {
    await new Upload({ client, partSize: 32 << 20, params: { Bucket, Key: getKey(path), Body } }).done();
  };
  const listPages = (Prefix: string) => paginateListObjectsV2({ client }, { Bucket, Prefix, Delimiter: '/' });
  const getFirstKey = async (Prefix: string): Promise<string | undefined> =>
    (await client.send(new ListObjectsV2Command({ Bucket, Prefix, MaxKeys: 1 }))).Contents?.[0]?.Key;

  async function getEntry(path: string): Promise<Entry | undefined> {
    const [Key, prefix] = [getKey(path), getPrefix(path)];
    let accessError: unknown;
    try {
      const head = Key && (await client.send(new HeadObjectCommand({ Bucket, Key })));
      if (head) return createFileEntry(Key, head.ContentLength, head.LastModified, head.ETag);
    } catch (error) {
      // Under a policy that is limited to a prefix, HEAD returns 403 for a directory and for a missing key too.
      if (isAccessDenied(error)) accessError = error;
      else if (!(error instanceof NotFound)) throw error;
    }
    if (await getFirstKey(prefix)) return createDirectoryEntry(prefix);
    if (accessError && (await getFirstKey(Key)) === Key) throw accessError;
    return undefined;
  }

  async function removeObjects(path: string): Promise<void> {
    for await (const page of paginateListObjectsV2({ client }, { Bucket, Prefix: getPrefix(path) })) {
      await Promise.all((page.Contents ?? []).map(({ Key }) => client.send(new DeleteObjectCommand({ Bucket, Key }))));
    }
    if (getKey(path)) await client.send(new DeleteObjectCommand({ Bucket, Key: getKey(path) }));
  }

  const addErrorContext = <Result>(path: string, operation: Promise<Result>): Promise<Result> =>
    operation.catch((cause) => {
      const ErrorType = cause instanceof NoSuchBucket ? InputError : RunError;
      throw new ErrorType(`s3://${Bucket}${path}: ${describeError(cause)}`, { cause });
    });
  const downloadObject = async (path: string, localFile: string) =>
    writeFileAtomically(localFile, await getObject(path));
  return {
    stat: (path) => addErrorContext(path, getEntry(path)),
    list: (path) => addErrorContext(path, listPrefix(listPages, getPrefix(path))),
    read: (path) => addErrorContext(path, getObject(path).then(buffer)),
    readRange: (path, start, end) => addErrorContext(path, getObject(path, `bytes=${start}-${end - 1}`).then(buffer)),
    writeStream: (path, open) => addErrorContext(path, putObject(path, Readable.from(open()))),
    write: (path, content) => addErrorContext(path, putObject(path, content)),
    upload: (localFile, path) => addErrorContext(path, putObject(path, Readable.from(readChunks(localFile)))),
    download: (path, localFile) => addErrorContext(path, downloadObject(path, localFile)),
    remove: (path) => addErrorContext(path, removeObjects(path)),
  };
}

/** The response to a HEAD request has no body, so only its status identifies the error. */
function isAccessDenied(error: unknown): boolean {
  return (error as { $metadata?: { httpStatusCode?: number } }).$metadata?.httpStatusCode === 403;
}

function describeError(error: unknown): string {
  return isAccessDenied(error)
    ? 'access denied; check the AWS credentials and their permissions'
    : getErrorMessage(error);
}
