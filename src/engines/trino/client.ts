import { setTimeout as sleep } from 'node:timers/promises';
import { getErrorMessage, InputError, RunError } from '../../support/errors.ts';
import type { QueryResult } from '../query-result.ts';

/** Trino responds to each request within about a second, with the URL of the next page. */
const REQUEST_MILLISECONDS = 60_000;
const BUSY = new Set([429, 502, 503, 504]);
const BUSY_TRIES = 50;
const SHARED_TYPE = /^(boolean|(tiny|small|big)int|integer|real|double|decimal\(.*|date|time|timestamp.*|uuid)$/;

/** The server and user of a statement. */
export interface TrinoSession {
  url: string;
  user: string;
  /** The schema in the `iceberg` catalog of unqualified names. */
  schema?: string;
  /** Identifies the client in Trino's list of queries. */
  source?: string;
  /** Session properties, by name. */
  properties?: Record<string, string>;
  signal?: AbortSignal;
}

interface Page {
  nextUri?: string;
  columns?: { name: string; type: string }[];
  data?: unknown[][];
  error?: { message: string; errorType: string };
}

/** Runs a statement, and streams its rows. An error in the statement itself is an `InputError`. */
export async function queryTrino(session: TrinoSession, sql: string): Promise<QueryResult> {
  const pages = fetchPages(session, sql);
  let first = await pages.next();
  while (!first.done && !first.value.data && first.value.nextUri) first = await pages.next();

  async function* rows(): AsyncGenerator<unknown[]> {
    try {
      yield* first.value?.data ?? [];
      for await (const page of pages) yield* page.data ?? [];
    } finally {
      await pages.return();
    }
  }
  const columns = first.value?.columns?.map(({ name, type }) => ({ name, type: toDuckDbType(type) })) ?? [];
  const result = { columns, rows: rows() };
  return {
    ...result,
    writeParquet: async (file) =>
      (await import('../duckdb/write-parquet.ts')).writeRowsAsParquet(result, file, session.signal),
  };
}

/** Runs one of Millrace's own statements to completion. Every error is a `RunError`. */
export async function executeTrino(session: TrinoSession, sql: string): Promise<unknown[][]> {
  try {
    return await Array.fromAsync((await queryTrino(session, sql)).rows);
  } catch (error) {
    throw error instanceof InputError ? new RunError(`Trino: ${error.message}`) : error;
  }
}

/** Types without a common text form, such as arrays and maps, stay text. */
function toDuckDbType(type: string): string {
  const name = type.replace(/^(time|timestamp)\(\d+\)/, '$1');
  return SHARED_TYPE.test(name) ? name : 'varchar';
}

async function* fetchPages(session: TrinoSession, sql: string): AsyncGenerator<Page, void> {
  const headers = {
    'x-trino-user': session.user,
    'x-trino-source': session.source ?? 'millrace',
    'x-trino-time-zone': 'UTC',
    ...(session.properties && {
      'x-trino-session': Object.entries(session.properties)
        .map((entry) => entry.join('='))
        .join(),
    }),
    ...(session.schema && { 'x-trino-catalog': 'iceberg', 'x-trino-schema': session.schema }),
  };
  const init = { headers, signal: session.signal };
  let page = await sendRequest(`${session.url}/v1/statement`, { ...init, method: 'POST', body: sql });
  try {
    for (; ; page = await sendRequest(page.nextUri, init)) {
      if (page.error?.errorType === 'USER_ERROR') throw new InputError(page.error.message);
      if (page.error) throw new RunError(`Trino: ${page.error.message}`);
      yield page;
      if (!page.nextUri) return;
    }
  } finally {
    // Cancels a statement whose rows are no longer read. If that fails, Trino abandons it within minutes.
    if (page.nextUri)
      await fetch(page.nextUri, { headers, method: 'DELETE', signal: AbortSignal.timeout(5000) }).catch(() => {});
  }
}

async function sendRequest(url: string, init: RequestInit): Promise<Page> {
  for (let tries = 1; ; tries++) {
    const signal = AbortSignal.any([AbortSignal.timeout(REQUEST_MILLISECONDS), init.signal ?? []].flat());
    const response = await fetch(url, { ...init, signal }).catch((error) => {
      init.signal?.throwIfAborted();
      throw new RunError(`No response from Trino at ${new URL(url).origin}: ${getErrorMessage(error.cause ?? error)}`);
    });
    const text = await response.text();
    if (response.ok) return parseExactly(text);
    if (!BUSY.has(response.status) || tries === BUSY_TRIES)
      throw new RunError(`Trino responded with status ${response.status}: ${text}`);
    await sleep(100);
  }
}

/** Keeps integers above 2^53 exact, which Trino's npm client does not. The slow reviver runs only if a page may have one. */
function parseExactly(text: string): Page {
  if (!/[[,:]-?\d{16}/.test(text)) return JSON.parse(text);
  return JSON.parse(text, (_name, value, { source = '' }: { source?: string } = {}) =>
    /^-?\d{16,}$/.test(source) ? BigInt(source) : value,
  );
}
