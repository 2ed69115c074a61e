import { rm } from 'node:fs/promises';
import type { Hadoop } from '../engines/hadoop/hadoop.ts';
import type { CommandContext } from './context.ts';
import { outputPaths } from './runs/layout.ts';

/** Connects to the cluster, starting it if it is Millrace's own and stopped. Returns undefined on the local engine. */
export async function connectCluster(context: CommandContext): Promise<Hadoop | undefined> {
  const { engine, config, outputDirectory, signal, progress } = context;
  if (engine === 'local') return undefined;
  const { openHadoop } = await import('../engines/hadoop/open.ts');
  const hadoop = await openHadoop(config, outputDirectory, { signal, log: progress.log });
  const { primaryOutputDirectory, schemaSuffix } = hadoop;
  if (primaryOutputDirectory) {
    progress.log(
      `The schemas with no suffix, such as gold, belong to ${primaryOutputDirectory}. This output directory uses gold${schemaSuffix}.`,
    );
    // It may have published to those schemas before they were claimed.
    if (!(await hadoop.hdfs.stat(hadoop.directory))) await rm(outputPaths.targets(outputDirectory), { force: true });
  }
  return hadoop;
}
