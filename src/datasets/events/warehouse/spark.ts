import { mkdtempDisposable, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { ensureStarted } from '../../../cluster/index.ts';
import { summarizeJavaError } from '../../../engines/java-error.ts';
import type { SparkClient } from '../../../engines/warehouse-clients.ts';
import { type EventSettings, hasMoney } from '../../../events/model.ts';
import { raceWithSignal } from '../../../support/abortable.ts';
import { RunError } from '../../../support/errors.ts';
import { getPackagePath } from '../../../support/package-root.ts';
import type { TableDefinition } from '../../../tables/definition.ts';
import { listVerifiedTables } from '../../../tables/lookup.ts';
import { prepareOutput, type WarehouseContext } from './context.ts';
import { getWarehousePath } from './paths.ts';
import { getSparkSettings } from './sizing.ts';
import { saveSparkTable } from './spark-output.ts';

/** Runs `spark/main.py` on YARN over a run's DWD, and saves its tables in `engines/spark/`. It starts while Hive works. */
export async function runSpark(context: WarehouseContext, client: SparkClient): Promise<void> {
  const { id, hadoop, ready, signal, onProgress } = context;
  if (client.cluster) await ensureStarted(client.cluster, ['nodemanager']);
  // In a queue of unknown size, an idle Spark application could hold the capacity that Hive waits for.
  else await raceWithSignal(ready, signal);
  const { tableDirectory, logFile } = await prepareOutput(context, 'spark');
  await using workspace = await mkdtempDisposable(join(context.scratch, 'spark-'));
  const [readyFile, settingsFile] = [join(workspace.path, 'ready'), join(workspace.path, 'settings.json')];
  const listTables = () => listVerifiedTables(context.tables, 'spark');
  const outputDirectory = `${await hadoop.scratch()}/spark`;

  const args = [
    ...Object.entries(getSparkSettings(context, client.cluster)).flatMap((entry) => ['--conf', entry.join('=')]),
    getPackagePath('spark/main.py'),
    ...[getWarehousePath(hadoop, id), outputDirectory].map((path) => hadoop.address + path),
    ...['--settings', settingsFile, '--wait-for', readyFile, '--parent', String(process.pid)],
  ];
  const subprocess = execa(client.submit, args, {
    cwd: workspace.path,
    // Compiled files would alter the package, whose fingerprint decides whether a run can resume.
    env: { PYTHONDONTWRITEBYTECODE: '1' },
    stdio: ['ignore', { file: logFile, append: true }, { file: logFile, append: true }],
    buffer: false,
    cancelSignal: signal,
    forceKillAfterDelay: 20_000,
    reject: false,
  });
  try {
    await raceWithSignal(ready, signal);
    onProgress({ phase: 'tables', done: 0 });
    // The jobs may have amended the plan.
    await writeFile(settingsFile, formatJobSettings(context.plan.settings, listTables()));
    await writeFile(readyFile, '');
  } catch (error) {
    subprocess.kill();
    await subprocess;
    throw error;
  }
  const { failed, shortMessage } = await subprocess;
  signal.throwIfAborted();
  if (failed) throw new RunError(`Spark could not run: ${findCause(await readFile(logFile, 'utf8')) || shortMessage}`);

  const paths = { outputDirectory, tableDirectory, temporaryFile: join(workspace.path, 'part') };
  for (const table of listTables()) await saveSparkTable(context, table, paths);
}

/** The JSON that `spark/millrace_spark/settings.py` reads. */
function formatJobSettings(settings: EventSettings, tables: TableDefinition[]): string {
  const { dimensions, sessionTimeoutSeconds, funnels } = settings;
  return JSON.stringify({
    tables: tables.map(({ name }) => name),
    has_money: hasMoney(settings),
    dimensions,
    session_timeout_seconds: sessionTimeoutSeconds,
    funnels: funnels.map(({ name, steps, withinSeconds, sameItem, by }) => ({
      name,
      steps,
      within_seconds: withinSeconds,
      same_item: sameItem,
      by,
    })),
  });
}

/** The exception of the last Python traceback, else of Java's main thread, else the log's last lines. */
function findCause(log: string): string {
  const python = [...log.matchAll(/^Traceback .*\n(?: .*\n)+(\S.*(?:\n: .*)?)/gm)].at(-1)?.[1];
  const java = /^Exception in thread "main" (.*)/m.exec(log)?.[1];
  return summarizeJavaError(python ?? java ?? log.trim().split('\n').slice(-5).join('\n'));
}
