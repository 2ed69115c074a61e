import { join } from 'node:path';
import type { Hadoop } from '../../engines/hadoop/hadoop.ts';
import { joinParts, streamOutput } from '../../mapreduce/outputs.ts';
import { findFiles } from '../../storage/find-files.ts';
import { isHadoopLocation, openStorage, parseLocation } from '../../storage/location.ts';
import { InputError } from '../../support/errors.ts';
import { commitInHdfs } from './commit-in-hdfs.ts';
import { getOutputPath, isEarlierOutput, type RemoteDestination, SUCCESS_FILE, type Upload } from './destination.ts';

/** Opens a remote destination. A directory's `_SUCCESS` is removed first and written last. */
export async function openRemoteDestination(
  { kind, address }: RemoteDestination,
  inputs: readonly string[],
  open: Hadoop | undefined,
  connect: () => Promise<Hadoop>,
  signal: AbortSignal,
): Promise<Upload & AsyncDisposable> {
  const location = parseLocation(address);
  const { path } = location;
  await using cleanup = new AsyncDisposableStack();
  const hadoop = isHadoopLocation(location) ? (open ?? cleanup.use(await connect())) : undefined;
  if (hadoop && location.host && !`${hadoop.address}:`.startsWith(`${location.scheme}://${location.host}:`)) {
    throw new InputError(`${address} is not in the cluster's own file system, ${hadoop.address}.`);
  }
  const storage = hadoop?.hdfs ?? (await openStorage(location, signal));
  const existing = await storage.stat(path);
  if (existing && (kind === 'file' ? existing.isDirectory : !(await isEarlierOutput(storage, path)))) {
    throw new InputError(`${address} exists, and is not the output of an earlier job. Name another --output.`);
  }
  for (const input of existing ? inputs.map(parseLocation) : []) {
    if (hadoop ? !isHadoopLocation(input) : input.scheme !== location.scheme || input.host !== location.host) continue;
    const read = (await findFiles(storage, input.path)).find((file) => `${file.path}/`.startsWith(`${path}/`));
    if (read) throw new InputError(`The output would replace ${read.path}, which the job reads.`);
  }

  const resources = cleanup.move();
  return {
    async send(outputs, scratch) {
      // A conversion may fail, so all are done before the earlier output is changed.
      const getStagedPath = (index: number) => join(scratch, `output-${index}.parquet`);
      for (const [index, output] of outputs.entries())
        if (output.parquetColumns) await joinParts(output, getStagedPath(index), signal);
      if (kind === 'directory') {
        await storage.remove(`${path}/${SUCCESS_FILE}`);
        for (const entry of await storage.list(path)) if (entry.isDirectory) await storage.remove(entry.path);
      }
      for (const [index, output] of outputs.entries()) {
        signal.throwIfAborted();
        const outputPath = getOutputPath(output, kind, path);
        if (output.parquetColumns) await storage.upload(getStagedPath(index), outputPath);
        else if (hadoop && output.remoteFiles && output.parts.length > 0)
          await commitInHdfs(hadoop.hdfs, output, outputPath);
        else await storage.writeStream(outputPath, () => streamOutput(output));
      }
      if (kind === 'directory') await storage.write(`${path}/${SUCCESS_FILE}`, '');
    },
    [Symbol.asyncDispose]: () => resources.disposeAsync(),
  };
}
