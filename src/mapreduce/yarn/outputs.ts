import { mkdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { assertFreeSpace } from '../../storage/free-space.ts';
import { toHdfsAddress } from '../../storage/location.ts';
import type { Entry } from '../../storage/storage.ts';
import { RunError } from '../../support/errors.ts';
import { mapConcurrently } from '../../support/map-concurrently.ts';
import { sumBy } from '../../support/sum.ts';
import type { JobResult } from '../runner.ts';
import type { YarnCluster } from './cluster.ts';

/** A finished step's outputs. */
export interface StepOutputs {
  names: readonly string[];
  /** In HDFS. It has a directory for each output to which a task wrote. */
  output: string;
  /** The local directory for downloads. */
  localOutput: string;
}

/** Returns the parts of each output: as addresses for `remoteOutputs`, and otherwise as downloads. */
export async function collectOutputs(
  cluster: YarnCluster,
  { names, output, localOutput }: StepOutputs,
  remoteOutputs: readonly string[] = [],
): Promise<JobResult['outputs']> {
  const listings = await mapConcurrently(names, async (name) => ({
    name,
    parts: await cluster.hdfs.list(`${output}/${name}`),
  }));
  const downloads = listings.filter(({ name, parts }) => parts.length > 0 && !remoteOutputs.includes(name));
  await mkdir(localOutput, { recursive: true });
  await assertFreeSpace(
    localOutput,
    downloads.map(({ name, parts }) => ({ name: `the output ${name}`, bytes: sumBy(parts, ({ bytes }) => bytes) })),
  );

  const download = async (name: string, { path }: Entry): Promise<string> => {
    const file = join(localOutput, name, basename(path));
    await cluster.hdfs.download(path, file);
    return file;
  };
  const outputs: JobResult['outputs'] = {};
  for (const { name, parts } of listings) {
    outputs[name] = remoteOutputs.includes(name)
      ? await keepOutput(cluster, `${output}/${name}`, parts)
      : await mapConcurrently(parts, (part) => download(name, part));
  }
  return outputs;
}

/** Moves an output out of its job's directory, which is removed, and returns the addresses of its parts. */
async function keepOutput({ hdfs, scratch }: YarnCluster, directory: string, parts: Entry[]): Promise<string[]> {
  const destination = `${scratch}/output-${crypto.randomUUID()}`;
  if (parts.length > 0 && !(await hdfs.rename(directory, destination)))
    throw new RunError(`HDFS could not rename ${directory} to ${destination}.`);
  return parts.map(({ path }) => toHdfsAddress(`${destination}/${basename(path)}`));
}
