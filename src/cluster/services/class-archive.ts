import { mkdtempDisposable, readFile, rename, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { execa } from 'execa';
import { transferDirectory } from '../access/permissions.ts';
import { type Cluster, getHomePath } from '../home.ts';
import type { Logger } from '../service.ts';
import { runLogged, runStep } from '../supervisor/commands.ts';
import { getToolPaths } from '../tools.ts';

const LOG_NAME = 'first-job';

/**
 * Runs a first streaming job, and archives the classes that it loaded, so that every later JVM maps them instead of
 * parsing them. It does nothing if the archive is valid. An update of Java or Hadoop invalidates it.
 */
export async function archiveHadoopClasses(cluster: Cluster, log: Logger): Promise<void> {
  const { java, hadoop, mapred } = getToolPaths(cluster);
  const runProgram = (file: string, args: string[], env = {}): Promise<void> =>
    runStep(cluster, LOG_NAME, { file, args, env });
  const archive = getHomePath(cluster, 'software/hadoop/classes.jsa');
  const classPath = ['-cp', getHomePath(cluster, 'software/hadoop/lib/*')];
  const probe = await execa(java, ['-Xshare:on', `-XX:SharedArchiveFile=${archive}`, ...classPath, '-version'], {
    reject: false,
  });
  if (!probe.failed) return;

  log('Running a first job, to make the later ones start faster…');
  await using scratch = await mkdtempDisposable(getHomePath(cluster, 'data/tmp/first-job-'));
  if (cluster.serviceAccount) transferDirectory(scratch.path, cluster.serviceAccount);
  const [clientList, masterList] = ['client', 'master'].map((name) => join(scratch.path, name));
  // The owner's clients load the archive, so the owner writes it, where services cannot replace it.
  const [mergedList, temporaryArchive] = [`${archive}.list`, `${archive}.new`];
  const output = `/tmp/${basename(scratch.path)}`;
  const options = [
    'mapreduce.job.name=millrace: first job',
    // One JVM is then the application master, the mapper and the reducer.
    'mapreduce.job.ubertask.enable=true',
    'mapreduce.job.maps=1',
    `yarn.app.mapreduce.am.command-opts=-Xmx768m -XX:TieredStopAtLevel=1 -XX:DumpLoadedClassList=${masterList}`,
    'mapreduce.client.progressmonitor.pollinterval=100',
    'mapreduce.client.completion.pollinterval=100',
  ].flatMap((option) => ['-D', option]);
  const job = [
    '-input',
    `file://${getHomePath(cluster, 'cluster.json')}`,
    '-output',
    output,
    '-mapper',
    'cat',
    '-reducer',
    'cat',
  ];
  await runProgram(mapred, ['streaming', ...options, ...job], {
    HADOOP_CLIENT_OPTS: `-XX:DumpLoadedClassList=${clientList}`,
  });

  const lists = await Promise.all([clientList, masterList].map((list) => readFile(list, 'utf8')));
  // The master may still be writing, so its last line may be truncated.
  await writeFile(mergedList, [...new Set(lists.flatMap((list) => list.split('\n').slice(0, -1))), ''].join('\n'));
  await runLogged(cluster, LOG_NAME, java, [
    '-Xshare:dump',
    `-XX:SharedClassListFile=${mergedList}`,
    `-XX:SharedArchiveFile=${temporaryArchive}`,
    ...classPath,
  ]);
  await rename(temporaryArchive, archive);
  await runProgram(hadoop, ['fs', '-rm', '-r', output]);
}
