import { dirname } from 'node:path/posix';
import { type JobOutput, streamOutput } from '../../mapreduce/outputs.ts';
import { parseLocation, toHdfsAddress } from '../../storage/location.ts';
import type { Hdfs } from '../../storage/storage.ts';

/**
 * Atomically replaces the file `path` with an output whose parts are in one directory of `hdfs`. The NameNode joins and
 * renames them, so no data is copied. It refuses that in an encryption zone or across mounts, where they are streamed.
 */
export async function commitInHdfs(hdfs: Hdfs, output: JobOutput, path: string): Promise<void> {
  const files = output.parts.map((part) => parseLocation(part).path);
  const directory = dirname(files[0]);
  if (output.header) {
    files.unshift(`${directory}/header`);
    await hdfs.write(files[0], output.header);
  }
  await hdfs.makeDirectory(dirname(path));
  try {
    if (files.length > 1) await hdfs.concat(files[0], files.slice(1));
    await hdfs.replace(files[0], path);
  } catch (error) {
    // The first file holds the parts that were joined before the failure, which no longer exist.
    const existing = new Set((await hdfs.list(directory)).map((entry) => entry.path));
    if (!existing.has(files[0])) throw error;
    const parts = files.filter((file) => existing.has(file)).map(toHdfsAddress);
    await hdfs.writeStream(path, () => streamOutput({ ...output, header: undefined, parts }));
  }
}
