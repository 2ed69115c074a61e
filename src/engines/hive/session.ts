import { appendFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { execa } from 'execa';
import { ensureStarted } from '../../cluster/index.ts';
import { watchHive } from '../../cluster/supervisor/watch.ts';
import { RunError } from '../../support/errors.ts';
import { summarizeJavaError } from '../java-error.ts';
import type { HiveClient } from '../warehouse-clients.ts';
import { getSessionArguments } from './launcher.ts';
import { renderStatements, type ScriptParameters } from './script.ts';

/** Ends a statement and its response. Text after it is Hive's error. */
const END = '\0';

export interface HiveSession extends AsyncDisposable {
  /** Runs the statements of a file in `hive/`. */
  run(file: string, parameters?: ScriptParameters): Promise<void>;
  /** Runs the statements of a file in `hive/`, and yields the header and the rows that they return. */
  query(file: string, parameters?: ScriptParameters): AsyncGenerator<string[]>;
  /** Changes settings. Hive takes all of a value as text, never as SQL. */
  set(settings: Record<string, string | number>): Promise<void>;
}

/** Opens a session through `hive/HiveSession.java`. `log` receives each statement with its time, and the full text of any error. */
export async function openHiveSession(client: HiveClient, signal: AbortSignal, log?: string): Promise<HiveSession> {
  if (client.cluster) await ensureStarted(client.cluster, ['hiveserver2']);
  const args = await getSessionArguments(client);
  // The address may hold a password, which a command line would show to every user.
  const env = { HIVE_URL: client.url, HIVE_USER: process.env.HIVE_USER ?? userInfo().username };
  const closing = new AbortController();
  const lost = client.cluster ? watchHive(client.cluster, closing.signal) : new AbortController().signal;
  const cancelSignal = AbortSignal.any([signal, lost]);
  const java = execa(client.java, args, { env, cancelSignal, reject: false, buffer: { stdout: false } });
  const lines = java.iterable();
  const appendLog = (text: string): void => (log ? appendFileSync(log, text) : undefined);

  async function* execute(description: string, statements: string[]): AsyncGenerator<string[]> {
    for (const statement of statements) {
      const start = performance.now();
      appendLog(`${statement};\n`);
      java.stdin.write(statement + END);
      for (let line = await lines.next(); line.value !== END; line = await lines.next()) {
        if (line.done || line.value.startsWith(END)) throw await createError(description, line.value?.slice(1));
        yield JSON.parse(line.value);
      }
      appendLog(`-- ${Math.round(performance.now() - start)} ms\n\n`);
    }
  }

  async function createError(description: string, firstLine?: string): Promise<unknown> {
    const rest = await Array.fromAsync(lines);
    const { stderr, shortMessage } = await java;
    if (signal.aborted) return signal.reason;
    if (lost.aborted) return new RunError(`Hive could not run ${description}. ${lost.reason.message}`);
    const message = firstLine === undefined ? stderr || String(shortMessage) : [firstLine, ...rest].join('\n');
    appendLog(`${message}\n${stderr}\n`);
    return new RunError(`Hive could not run ${description}: ${summarizeJavaError(message)}`);
  }

  const query: HiveSession['query'] = (file, parameters = {}) =>
    execute(`hive/${file}`, renderStatements(file, parameters));
  return {
    query,
    async set(settings) {
      const statements = Object.entries(settings).map(([name, value]) => `set ${name}=${value}`);
      await Array.fromAsync(execute('the settings', statements));
    },
    async run(file, parameters) {
      await Array.fromAsync(query(file, parameters));
    },
    async [Symbol.asyncDispose]() {
      java.stdin.end();
      await Array.fromAsync(lines).finally(() => closing.abort());
    },
  };
}
