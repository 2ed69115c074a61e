import { createReadStream, createWriteStream } from 'node:fs';
import { mkdir, mkdtempDisposable } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { convertJsonToParquet } from '../formats/parquet.ts';
import { readChunks } from '../storage/local.ts';
import { isRemoteAddress } from '../storage/location.ts';
import { streamRange } from '../storage/read-range.ts';
import type { RemoteFiles } from '../storage/remote-files.ts';
import type { Entry } from '../storage/storage.ts';
import type { Manifest } from './manifest.ts';
import type { JobResult } from './runner.ts';
import { MAIN_OUTPUT, type OutputFormat } from './step.ts';

/** One output of a finished job. */
export interface JobOutput extends OutputFormat {
  name: string;
  parts: string[];
  /** Required if the parts are addresses. */
  remoteFiles?: RemoteFiles;
}

/** The outputs that need no local files to be joined: all but those that become Parquet. */
export function listStreamableOutputs(manifest: Manifest): string[] {
  const outputs = Object.fromEntries(manifest.steps.flatMap((step) => step.outputs).map((name) => [name, []]));
  return listJobOutputs(manifest, { outputs }).flatMap(({ name, parquetColumns }) => (parquetColumns ? [] : name));
}

/** A job's outputs with their formats, the main one first. */
export function listJobOutputs(
  { steps }: Manifest,
  { outputs }: Pick<JobResult, 'outputs'>,
  remoteFiles?: RemoteFiles,
): JobOutput[] {
  const formats: Record<string, OutputFormat> = Object.assign({}, ...steps.map((step) => step.formats));
  const names = new Set([MAIN_OUTPUT, ...Object.keys(outputs)]);
  return [...names].map((name) => ({
    name,
    parts: outputs[name],
    remoteFiles,
    ...(formats[name] ?? { extension: 'txt' }),
  }));
}

/** Writes an output's header and parts to a file, or to a stream, which is left open. */
export async function joinParts(
  output: JobOutput,
  destination: string | Writable,
  signal?: AbortSignal,
): Promise<void> {
  const { parts, parquetColumns } = output;
  const isFile = typeof destination === 'string';
  if (isFile) await mkdir(dirname(destination), { recursive: true });
  if (parquetColumns) {
    if (isFile) return convertJsonToParquet(parts, destination, { columns: parquetColumns, signal });
    await using directory = await mkdtempDisposable(join(tmpdir(), 'millrace-'));
    const file = join(directory.path, 'output.parquet');
    await convertJsonToParquet(parts, file, { columns: parquetColumns, signal });
    return await pipeline(createReadStream(file), destination, { end: false, signal });
  }
  await pipeline(streamOutput(output), isFile ? createWriteStream(destination) : destination, { end: isFile, signal });
}

/** The header and the parts of an output that is not Parquet. */
export async function* streamOutput({ header, parts, remoteFiles }: JobOutput): AsyncGenerator<Uint8Array> {
  if (header) yield Buffer.from(header);
  for (const part of parts) {
    if (!remoteFiles || !isRemoteAddress(part)) yield* readChunks(part);
    else yield* streamRange(remoteFiles.readRange, part, 0, ((await remoteFiles.stat(part)) as Entry).bytes);
  }
}
