import { mapConcurrently } from '../../support/map-concurrently.ts';
import { loadJob } from '../local/run-worker.ts';
import { type FileHeaders, findHeader } from '../local/speculative-splits.ts';
import { HEAD_BYTES, planSplits } from '../local/splits.ts';
import type { HdfsInput } from './inputs.ts';
import type { StepRun } from './step-run.ts';

/** Reads the headers of the files that a step splits speculatively. */
export async function readSpeculativeHeaders(stepRun: StepRun, splitBytes: number): Promise<FileHeaders> {
  return stepRun.manifest.steps[stepRun.index].speculativeSplits ? inspectHeads(stepRun, splitBytes, findHeader) : {};
}

/** The splits as `java/millrace/BlockInputFormat.java` reads them. */
export async function planHadoopSplits(
  stepRun: StepRun,
  splitBytes: number,
  headers: FileHeaders,
): Promise<object[][]> {
  const { run, manifest, index, inputs } = stepRun;
  const step = (manifest.steps[index].inspectsHeads ? await loadJob(run.bundle) : manifest).steps[index];
  const wholeFiles = run.wholeFiles || step.wholeFiles;
  const splittableFiles =
    typeof wholeFiles === 'function' &&
    (await inspectHeads(stepRun, splitBytes, (head) => !wholeFiles(head) || undefined));
  const uris = new Map(inputs.map(({ file, uri }) => [file, uri]));
  const splits = planSplits(inputs, splitBytes, Boolean(wholeFiles), { ...headers, ...splittableFiles }).map((ranges) =>
    ranges.map(({ file, start, end }) => ({ path: uris.get(file), name: file, start, length: end - start })),
  );
  // A mapper's hooks run even where there is nothing to map.
  return splits.length > 0 ? splits : [[]];
}

/** Applies `inspect` to the first bytes of each file that is large enough to split. Returns its defined results by file. */
async function inspectHeads<Result>(
  { cluster, inputs }: StepRun,
  splitBytes: number,
  inspect: (head: Buffer) => Result | undefined,
): Promise<Record<string, Result>> {
  const inspectFile = async ({ file, address, size }: HdfsInput) => {
    const result = inspect(await cluster.remoteFiles.readRange(address, 0, Math.min(size, HEAD_BYTES)));
    return result === undefined ? [] : [[file, result] as const];
  };
  const largeFiles = inputs.filter(({ size, compression }) => !compression && size > splitBytes);
  return Object.fromEntries((await mapConcurrently(largeFiles, inspectFile)).flat());
}
