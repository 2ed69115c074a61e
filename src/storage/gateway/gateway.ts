import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { RunError } from '../../support/errors.ts';
import { createHadoopError } from '../hdfs.ts';
import { compileClasses, getClientEnv, type HadoopClient } from './classes.ts';

/** One JVM with Hadoop's client library in it (`java/millrace/Gateway.java`), started by the first call. */
export interface Gateway {
  call<Result>(op: string, request?: Record<string, unknown>): Promise<Result | undefined>;
  /** The local directory of Millrace's Java classes. */
  getClassDirectory(): Promise<string>;
  /** Ends the JVM, which first kills any job that it submitted and that still runs. */
  close(): Promise<void>;
}

const REPLY_PREFIX = 'millrace:';
const STDERR_TAIL_LENGTH = 2000;

/** The gateway of a cluster, through its own `hadoop` command. */
export function createGateway(client: HadoopClient): Gateway {
  let compiling: Promise<string> | undefined;
  let runningJvm: ReturnType<typeof startJvm> | undefined;
  let isOpen = true;
  const classes = () => (compiling ??= compileClasses(client));
  return {
    getClassDirectory: classes,
    async call<Result>(op: string, request = {}) {
      const directory = await classes();
      if (!isOpen) throw new RunError('The connection to Hadoop is closed.');
      runningJvm ??= startJvm(client, directory);
      const { result, error } = await runningJvm.sendRequest({ op, ...request });
      if (error) throw createHadoopError(`Hadoop could not ${op}${'path' in request ? ` ${request.path}` : ''}`, error);
      return (result ?? undefined) as Result | undefined;
    },
    async close() {
      isOpen = false;
      await runningJvm?.stop();
    },
  };
}

interface Reply {
  id: number;
  result?: unknown;
  error?: string;
}

function startJvm(client: HadoopClient, classes: string) {
  // In its own process group the JVM survives Ctrl-C, and a SIGKILL of this process, long enough to kill its jobs.
  const jvm = spawn(client.command, ['millrace.Gateway'], {
    env: { ...process.env, ...getClientEnv(client, [classes]) },
    detached: true,
  });
  const pendingReplies = new Map<number, PromiseWithResolvers<Reply>>();
  let [nextId, stderrTail] = [0, ''];
  let exitError: RunError | undefined;

  const appendLog = (text: unknown) => {
    stderrTail = `${stderrTail}${text}`.slice(-STDERR_TAIL_LENGTH);
  };
  jvm.on('error', appendLog).stderr.setEncoding('utf8').on('data', appendLog);
  jvm.stdin.on('error', appendLog);
  createInterface(jvm.stdout).on('line', (line) => {
    if (!line.startsWith(REPLY_PREFIX)) return;
    const reply: Reply = JSON.parse(line.slice(REPLY_PREFIX.length));
    pendingReplies.get(reply.id)?.resolve(reply);
    pendingReplies.delete(reply.id);
  });
  const closed = new Promise((resolve) => jvm.on('close', resolve)).then((status) => {
    exitError = new RunError(
      `${client.command} ended with ${status ?? 'a signal'}. The end of its log:\n${stderrTail.trim()}`,
    );
    for (const { reject } of pendingReplies.values()) reject(exitError);
  });

  return {
    sendRequest(request: object): Promise<Reply> {
      if (exitError) return Promise.reject(exitError);
      const [id, reply] = [nextId++, Promise.withResolvers<Reply>()];
      pendingReplies.set(id, reply);
      jvm.stdin.write(`${JSON.stringify({ id, ...request })}\n`);
      return reply.promise;
    },
    stop(): Promise<void> {
      jvm.stdin.end();
      return closed;
    },
  };
}
