import { type IncomingMessage, request } from 'node:http';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import pRetry from 'p-retry';
import { getErrorCode, getErrorMessage, RunError } from '../support/errors.ts';
import { type Content, createHadoopError, readContentChunks } from './hdfs.ts';

/** A NameNode's HTTP address, and the client's settings. */
export interface WebHdfsOptions {
  /** Such as `http://127.0.0.1:9870`. */
  address: string;
  user: string;
  /** Cancels uploads and downloads. Metadata calls, which cleanup needs, are unaffected. */
  signal?: AbortSignal;
  /** The delay before the first retry, which doubles for each later one. */
  retryMs?: number;
}

/** One WebHDFS operation. */
export interface WebHdfsCall<Result> {
  method: 'GET' | 'PUT' | 'POST' | 'DELETE';
  path: string;
  query: { op: string } & Record<string, string>;
  content?: Content;
  onSent?(bytes: number): void;
  /** Consumes the successful response. If the connection fails meanwhile, the call is retried. */
  read(response: IncomingMessage): Promise<Result>;
  /** Returns the result for a missing path, which is otherwise an error. */
  onMissing?(): Result;
}

const MAX_RETRIES = 4;
const SOCKET_TIMEOUT_MS = 120_000;
const TRANSIENT_CODES = ['ECONNREFUSED', 'ECONNRESET', 'EPIPE', 'ETIMEDOUT'];
const TRANSIENT_EXCEPTIONS = ['RetriableException', 'StandbyException'];

/** A transient failure. */
class RetryableError extends Error {}

/** Makes a call, following the NameNode's redirect to a DataNode, with a bounded number of retries. */
export async function callWebHdfs<Result>(options: WebHdfsOptions, call: WebHdfsCall<Result>): Promise<Result> {
  const signal = ['CREATE', 'OPEN'].includes(call.query.op) ? options.signal : undefined;
  const isTransient = (error: unknown) =>
    error instanceof RetryableError || TRANSIENT_CODES.includes(getErrorCode(error) ?? '');
  try {
    return await pRetry(() => attemptCall(options, call, signal), {
      retries: MAX_RETRIES,
      minTimeout: options.retryMs ?? 250,
      shouldRetry: ({ error }) => isTransient(error),
      signal,
    });
  } catch (error) {
    signal?.throwIfAborted();
    if (!isTransient(error)) throw error;
    throw new RunError(
      `HDFS at ${options.address} failed ${MAX_RETRIES + 1} times on ${call.path}: ${getErrorMessage(error)}`,
    );
  }
}

async function attemptCall<Result>(
  options: WebHdfsOptions,
  call: WebHdfsCall<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  const path = call.path.split('/').map(encodeURIComponent).join('/');
  const query = new URLSearchParams({ ...call.query, 'user.name': options.user });
  let response = await sendRequest(`${options.address}/webhdfs/v1${path}?${query}`, call.method, signal);
  if (response.statusCode === 307) {
    response = await sendRequest(response.resume().headers.location as string, call.method, signal, call);
  }
  const status = response.statusCode as number;
  if (status < 300) return call.read(response);

  const body = await text(response);
  const { exception = `HTTP ${status}`, message = body } = response.headers['content-type']?.includes('json')
    ? JSON.parse(body).RemoteException
    : {};
  if (call.onMissing && exception === 'FileNotFoundException') return call.onMissing();
  if (status >= 500 || TRANSIENT_EXCEPTIONS.includes(exception)) throw new RetryableError(`${exception}: ${message}`);
  throw createHadoopError(`HDFS refused ${call.query.op} on ${call.path}`, `${exception}: ${message}`);
}

/** Not `fetch`, which fails on the `100 Continue` that a DataNode sends without an `Expect` header. */
function sendRequest(
  url: string,
  method: string,
  signal?: AbortSignal,
  { content, onSent }: Pick<WebHdfsCall<unknown>, 'content' | 'onSent'> = {},
): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    const headers = { 'X-XSRF-HEADER': 'millrace', 'Content-Type': 'application/octet-stream' };
    const outgoing = request(url, { method, headers, signal, timeout: SOCKET_TIMEOUT_MS }, resolve);
    outgoing.on('error', reject).on('timeout', () => outgoing.destroy(new RetryableError('the response timed out')));
    if (!content) return void outgoing.end();
    const body = Readable.from(readContentChunks(content), { objectMode: false });
    body.on('error', (error) => outgoing.destroy(error)).pipe(outgoing.on('close', () => body.destroy()));
    let sentBytes = 0;
    body.on('data', (chunk: Buffer) => {
      sentBytes += chunk.length;
      onSent?.(sentBytes);
    });
  });
}
