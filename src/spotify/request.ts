import { setTimeout as sleep } from 'node:timers/promises';
import pRetry from 'p-retry';
import * as v from 'valibot';
import { JsonDocuments, type JsonObject, MAX_DOCUMENT_BYTES } from '../formats/json-documents.ts';
import { getErrorMessage, RunError } from '../support/errors.ts';
import type { SpotifyConfig } from './config.ts';

const MAX_RETRY_AFTER_SECONDS = 300;

/** The API sends `{error: {message, reason}}`, and the token endpoint `{error, error_description}`. */
const errorBodySchema = v.object({
  error: v.union([v.string(), v.object({ message: v.optional(v.string()), reason: v.optional(v.string()) })]),
  error_description: v.optional(v.string()),
  reason: v.optional(v.string()),
});

export interface SpotifyResponse {
  /** The unmodified body. */
  bytes: Buffer;
  json: JsonObject;
}

/** A failure that a retry would repeat. */
export class NonRetryableError extends RunError {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** Sends a request, and retries up to `config.retries` times after a timeout, invalid body, server error or rate limit. */
export async function sendRequest(url: URL, init: RequestInit, config: SpotifyConfig): Promise<SpotifyResponse> {
  try {
    return await pRetry(() => attemptRequest(url, init, config.timeoutSeconds), {
      retries: config.retries,
      minTimeout: 250,
      randomize: true,
      shouldRetry: async ({ error }) => {
        if (error instanceof RetryableError) await sleep(error.waitSeconds * 1000);
        return error instanceof RetryableError;
      },
    });
  } catch (error) {
    if (!(error instanceof RetryableError)) throw error;
    throw new RunError(`${url.origin}${url.pathname} failed, tried ${config.retries + 1} times: ${error.message}`);
  }
}

/** A transient failure. */
class RetryableError extends Error {
  waitSeconds = 0;
}

async function attemptRequest(url: URL, init: RequestInit, timeoutSeconds: number): Promise<SpotifyResponse> {
  let response: Response;
  let bytes: Buffer;
  try {
    // A redirect could leave the API's origin, so it is treated as an error.
    response = await fetch(url, { ...init, redirect: 'manual', signal: AbortSignal.timeout(timeoutSeconds * 1000) });
    bytes = await readBody(response);
    if (response.ok) return { bytes, json: parseDocument(bytes) };
  } catch (error) {
    if (error instanceof NonRetryableError) throw error;
    throw new RetryableError(getErrorMessage((error as Error).cause ?? error));
  }
  throw createResponseError(response, bytes);
}

async function readBody(response: Response): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > MAX_DOCUMENT_BYTES) {
      throw new NonRetryableError(
        response.status,
        `Spotify's response exceeds the limit of ${MAX_DOCUMENT_BYTES >> 20} MiB`,
      );
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Uses the pipeline's parser, so that no response is saved that a run would reject. */
function parseDocument(bytes: Buffer): JsonObject {
  const parsed: JsonObject[] = [];
  const documents = new JsonDocuments('the response', (document) => parsed.push(document));
  documents.push(bytes);
  documents.end();
  if (parsed.length !== 1) throw new Error(`the response holds ${parsed.length} JSON documents`);
  return parsed[0];
}

function createResponseError({ status, headers }: Response, bytes: Buffer): Error {
  const details = getErrorDetails(bytes);
  const message = `Spotify answered ${status}${details && ` (${details})`}`;
  if (status < 500 && status !== 429) return new NonRetryableError(status, message);
  if (details.includes('QUOTA_EXCEEDED'))
    return new NonRetryableError(status, `${message}: the app's quota is exhausted`);
  const waitSeconds = Number(headers.get('retry-after')) || 0;
  if (waitSeconds > MAX_RETRY_AFTER_SECONDS)
    return new NonRetryableError(status, `${message}: try again in ${waitSeconds} seconds`);
  return Object.assign(new RetryableError(message), { waitSeconds });
}

function getErrorDetails(bytes: Buffer): string {
  const body = v.safeParse(v.pipe(v.string(), v.parseJson(), errorBodySchema), bytes.toString());
  if (!body.success) return '';
  const { error, error_description, reason } = body.output;
  const details = typeof error === 'string' ? [error, error_description] : [error.message, error.reason ?? reason];
  return details.filter(Boolean).join(': ');
}
