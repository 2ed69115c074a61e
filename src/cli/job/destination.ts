import { createWriteStream, existsSync, fstatSync, realpathSync, statSync } from 'node:fs';
import { rename, writeFile } from 'node:fs/promises';
import { basename, extname, join, relative, resolve, sep } from 'node:path';
import { finished } from 'node:stream/promises';
import { type JobOutput, joinParts } from '../../mapreduce/outputs.ts';
import { MAIN_OUTPUT } from '../../mapreduce/step.ts';
import { localFiles } from '../../storage/local.ts';
import { parseLocation } from '../../storage/location.ts';
import type { Storage } from '../../storage/storage.ts';
import { getErrorCode, InputError, RunError } from '../../support/errors.ts';

export const SUCCESS_FILE = '_SUCCESS';
const PART_FILE = 'part-00000';

export interface RemoteDestination {
  kind: 'file' | 'directory';
  address: string;
}

/** Where `millrace job run` puts a job's outputs. */
export type Destination =
  { kind: 'stream'; device: string | undefined } | { kind: 'file' | 'directory'; path: string } | RemoteDestination;

export interface Upload {
  send(outputs: JobOutput[], scratch: string): Promise<void>;
}

/** A name with an extension is a file, and any other a directory. Nothing is replaced but a file or an earlier output. */
export async function chooseDestination(output: string | undefined): Promise<Destination> {
  if (output === undefined || output === '-' || output === '/dev/stdout') return { kind: 'stream', device: undefined };
  const kind = extname(output) && !output.endsWith('/') ? 'file' : 'directory';
  if (parseLocation(output).scheme !== 'file') return { kind, address: output };
  const stats = statSync(output, { throwIfNoEntry: false });
  if (!stats) return { kind, path: resolve(output) };
  if (stats.isCharacterDevice() || stats.isFIFO()) return { kind: 'stream', device: output };
  const path = realpathSync(output);
  if (stats.isFile()) return { kind: 'file', path };
  if (stats.isDirectory() && path !== process.cwd() && (await isEarlierOutput(localFiles, path)))
    return { kind: 'directory', path };
  throw new InputError(
    `${output} exists, and is neither a file nor the output of an earlier job. Name another --output.`,
  );
}

/** Whether a directory is empty, or holds only what `deliverOutputs` writes. */
export async function isEarlierOutput(storage: Storage, directory: string): Promise<boolean> {
  const entries = await storage.list(directory);
  const others = entries.filter(({ path }) => basename(path) !== SUCCESS_FILE);
  if (others.length === entries.length) return entries.length === 0;
  const inside = await Promise.all(others.map((entry) => (entry.isDirectory ? storage.list(entry.path) : [entry])));
  return inside.flat().every(({ path, isDirectory }) => !isDirectory && basename(path) === PART_FILE);
}

/** Throws if the output would replace a file that the job reads. */
export function checkOutputIsNotInput(destination: Destination, files: readonly string[]): void {
  if (!('path' in destination)) return;
  const isInside = (file: string): boolean => (realpathSync(file) + sep).startsWith(destination.path + sep);
  const output = statSync(destination.path, { throwIfNoEntry: false });
  const inputFile = files.find((file) => {
    const input = output && statSync(file, { throwIfNoEntry: false });
    return input?.isFile() && ((input.dev === output?.dev && input.ino === output.ino) || isInside(file));
  });
  if (inputFile)
    throw new InputError(`The output would replace ${relative('.', realpathSync(inputFile))}, which the job reads.`);
}

/** The path of an output's file, where the destination of `kind` is at `root`. */
export function getOutputPath({ name }: JobOutput, kind: 'file' | 'directory', root: string): string {
  return kind === 'file' ? root : join(root, name === MAIN_OUTPUT ? '' : name, PART_FILE);
}

/** Writes the outputs atomically. `scratch` is on a local destination's file system. */
export async function deliverOutputs(
  outputs: JobOutput[],
  destination: Destination,
  { scratch, signal, upload }: { scratch: string; signal: AbortSignal; upload?: Upload },
): Promise<void> {
  if (destination.kind === 'stream') return writeToStream(outputs[0], destination.device, signal);
  if (!('path' in destination)) return upload?.send(outputs, scratch);
  const { kind, path } = destination;
  const staged = join(scratch, 'output');
  for (const output of outputs) await joinParts(output, getOutputPath(output, kind, staged), signal);
  if (kind === 'directory') {
    await writeFile(join(staged, SUCCESS_FILE), '');
    if (existsSync(path) && (await isEarlierOutput(localFiles, path))) await rename(path, join(scratch, 'replaced'));
  }
  await rename(staged, path);
}

/** Writes to a device or a named pipe, or by default to standard output. */
async function writeToStream(output: JobOutput, device: string | undefined, signal: AbortSignal): Promise<void> {
  // An error of `process.stdout` would also reach the process's own handler, so the descriptor gets a separate stream.
  const isFileLike =
    device !== undefined || !(fstatSync(1).isFIFO() || fstatSync(1).isSocket() || process.stdout.isTTY);
  const stream = isFileLike
    ? createWriteStream(device ?? '', device ? {} : { fd: 1, autoClose: false })
    : process.stdout;
  try {
    await joinParts(output, stream, signal);
    if (isFileLike) await finished(stream.end());
  } catch (error) {
    if (getErrorCode(error) === 'EPIPE') return;
    if (getErrorCode(error) !== 'ENOSPC') throw error;
    throw new RunError(`Could not write to ${device ?? 'standard output'}: no space is left on the device.`);
  }
}
