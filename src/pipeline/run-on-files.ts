import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { EngineConfig } from '../engines/config.ts';
import { openRemoteFiles } from '../engines/hadoop/remote-files.ts';
import { convertParquetToJson } from '../formats/parquet.ts';
import { matchesPathEnd } from '../mapreduce/input-patterns.ts';
import type { Manifest } from '../mapreduce/manifest.ts';
import type { JobResult, JobRun, RemoteStorage, Runner } from '../mapreduce/runner.ts';
import { downloadFiles } from '../storage/download.ts';
import { type FoundFile, findInputs } from '../storage/find-inputs.ts';
import { isRemoteAddress, toHdfsAddress } from '../storage/location.ts';
import { createParquetRequest } from './parquet-copy.ts';

/** A built job, and the inputs as the user named them. */
export interface FilesRun {
  inputs: readonly string[];
  manifest: Manifest;
  config: EngineConfig;
  runner: Runner;
  run: Omit<JobRun, 'inputs'>;
  /** Gets the paths of the local input files before the job starts, and may throw. */
  checkFiles?(paths: string[]): void;
}

/** Runs a job that reads the input files themselves, not the events in them. */
export async function runOnFiles(request: FilesRun): Promise<JobResult> {
  const { config, runner, run } = request;
  await using ownRemoteFiles = openRemoteFiles(config, run.signal);
  const remoteFiles = runner.remote?.files ?? ownRemoteFiles;
  let found = await findInputs(request.inputs, [], run.directory, { remoteFiles });
  request.checkFiles?.(found.map(({ path }) => path).filter((path) => !isRemoteAddress(path)));
  if (!runner.remote) found = await downloadFiles(found, remoteFiles, run.directory);
  const files: FoundFile[] = [];
  try {
    if (runner.remote) return await runOnCluster(found, request, runner.remote);
    for (const file of found) files.push(await convertIfParquet(file, request));
    return await runner({ ...run, inputs: files.map(({ path }) => path), isolate: true });
  } catch (error) {
    // Messages name the inputs as the user gave them, not their temporary copies.
    if (error instanceof Error)
      for (const { path, name } of [...files, ...found]) error.message = error.message.replaceAll(path, () => name);
    throw error;
  }
}

/** The copy's path ends in the file's own, so that a join's globs match both. */
async function convertIfParquet(file: FoundFile, { manifest, run }: FilesRun): Promise<FoundFile> {
  const options = findParquetOptions(file, manifest);
  if (!options) return file;
  const path = join(run.directory, 'parquet', file.path);
  await mkdir(dirname(path), { recursive: true });
  await convertParquetToJson(file.path, path, { ...options, signal: run.signal });
  return { ...file, path };
}

/** Parquet files are converted into the upload cache, and the job sees each copy under its file's name. */
async function runOnCluster(
  files: FoundFile[],
  { manifest, runner, run }: FilesRun,
  remote: RemoteStorage,
): Promise<JobResult> {
  const parquetFiles = files.filter((file) => findParquetOptions(file, manifest));
  const requests = parquetFiles.map((file) => {
    const settings = findParquetOptions(file, manifest);
    const convert = async ({ path }: FoundFile, destination: string) => {
      await convertParquetToJson(path, destination, { ...settings, signal: run.signal }).catch((error) => {
        error.message = error.message.replaceAll(path, () => file.path);
        throw error;
      });
      return {};
    };
    return createParquetRequest(file, { settings, convert, remoteFiles: remote.files, scratch: run.directory });
  });
  const copies = await remote.copies.getCopies(requests, (done) => run.onProgress?.({ phase: 'convert', done }));
  const addresses = new Map(parquetFiles.map(({ path }, index) => [path, toHdfsAddress(copies[index].path)]));
  const inputNames = Object.fromEntries(addresses.entries().map(([path, address]) => [address, path]));
  return runner({ ...run, inputs: files.map(({ path }) => addresses.get(path) ?? path), inputNames });
}

function findParquetOptions({ path }: FoundFile, { steps }: Manifest) {
  return steps[0].inputPatterns?.find(({ files }) => !files || matchesPathEnd(path, files))?.parquet;
}
