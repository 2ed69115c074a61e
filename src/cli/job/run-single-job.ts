import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { isInternalOutput } from '../../events/steps/page-mapper.ts';
import { isBuiltIn, locateSideFiles, resolveBundle } from '../../mapreduce/bundle/load.ts';
import { createLocalRunner } from '../../mapreduce/local/runner.ts';
import { readManifest } from '../../mapreduce/manifest.ts';
import { listJobOutputs, listStreamableOutputs } from '../../mapreduce/outputs.ts';
import type { Counters, Progress, Runner } from '../../mapreduce/runner.ts';
import { MAIN_OUTPUT } from '../../mapreduce/step.ts';
import { InputError } from '../../support/errors.ts';
import { checkOutputIsNotInput, chooseDestination, deliverOutputs } from './destination.ts';
import { openRemoteDestination } from './remote.ts';
import type { JobRequest } from './request.ts';
import { runJobWithInput } from './run-with-input.ts';
import { createScratchDirectory } from './scratch.ts';

/** Builds and runs one job outside the pipeline, delivers its outputs, and gives its counters. */
export async function runSingleJob(request: JobRequest): Promise<Counters> {
  const { config, outputDirectory, engine, signal, progress: progressReporter } = request;
  const destination = await chooseDestination(request.output);
  const sideFiles = locateSideFiles(request.sideFiles);
  // The output's file system has space for it, whereas the system's temporary directory may be in memory.
  const parentDirectory = 'path' in destination ? dirname(destination.path) : tmpdir();
  await using scratch = await createScratchDirectory(parentDirectory);
  const { bundle, sourceFiles } = await resolveBundle(request.job, join(scratch.path, 'bundle'));
  // A path such as /dev/stdin resolves to the file that the shell redirected.
  const inputPaths = request.inputs.map((input) => (input === '-' ? '/dev/stdin' : input));
  checkOutputIsNotInput(destination, [...sourceFiles, ...Object.values(sideFiles), ...inputPaths.filter(isStreamPath)]);
  const manifest = await readManifest(bundle);
  const named = manifest.steps
    .flatMap((step) => step.outputs)
    .filter((name) => !isInternalOutput(name) || !isBuiltIn(request.job));
  if (named.length > 0 && destination.kind !== 'directory') {
    throw new InputError(`${manifest.name} also writes ${named.join(', ')}, so it needs a directory as --output.`);
  }

  const onProgress = (progress: Progress): void => progressReporter.update(manifest.name, progress);
  const connect = async () =>
    (await import('../../engines/hadoop/open.ts')).openHadoop(config, outputDirectory, {
      signal,
      log: progressReporter.log,
    });
  await using hadoop = engine === 'hadoop' ? await connect() : undefined;
  await using upload =
    'address' in destination
      ? await openRemoteDestination(destination, request.inputs, hadoop, connect, signal)
      : undefined;
  const runner: Runner = hadoop?.runner ?? createLocalRunner(request.local);
  const remoteOutputs = listStreamableOutputs(manifest).filter((name) => name === MAIN_OUTPUT || named.includes(name));
  const run = { bundle, directory: scratch.path, params: request.params, sideFiles, remoteOutputs, signal, onProgress };
  const result = await runJobWithInput({ request, manifest, destination, runner, hadoop, run });
  progressReporter.end(manifest.name);
  const outputs = listJobOutputs(manifest, result, runner.remote?.files);
  await deliverOutputs(outputs, destination, { scratch: scratch.path, signal, upload });
  return result.counters;
}

function isStreamPath(path: string): boolean {
  return /^\/(dev|proc)\//.test(path);
}
