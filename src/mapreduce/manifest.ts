import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { RunError } from '../support/errors.ts';
import { type Job, MAX_LINE_BYTES, type Step } from './step.ts';

export const MANIFEST_FILE = 'job.json';
const FORMAT = 1;

/** A step's settings, as `Step` describes them. */
export interface StepManifest {
  reduces: boolean;
  binary: boolean;
  sorted: boolean;
  combines: boolean;
  wholeFiles: boolean;
  /** `wholeFiles` is a function of a file's first bytes. */
  inspectsHeads: boolean;
  speculativeSplits: boolean;
  inputPatterns?: Step['inputPatterns'];
  /** The indexes of the input patterns that have a broadcast step. */
  broadcastPatterns: number[];
  outputs: readonly string[];
  maxLineBytes: number;
  formats?: Step['formats'];
  expects?: string;
}

/** What a runner needs to know of a built job without running its code. */
export interface Manifest {
  format: typeof FORMAT;
  name: string;
  steps: StepManifest[];
}

/** The manifest of a job. */
export function describeJob(job: Job): Manifest {
  const steps = job.steps.map((step) => ({
    reduces: Boolean(step.reducer),
    binary: Boolean(step.binary),
    sorted: Boolean(step.sorted),
    combines: Boolean(step.combines),
    wholeFiles: Boolean(step.wholeFiles),
    inspectsHeads: typeof step.wholeFiles === 'function',
    speculativeSplits: Boolean(step.wholeFiles && step.speculativeSplits),
    inputPatterns: step.inputPatterns,
    broadcastPatterns: step.broadcastSteps?.flatMap((broadcastStep, index) => (broadcastStep ? [index] : [])) ?? [],
    outputs: step.outputs ?? [],
    maxLineBytes: step.maxLineBytes ?? MAX_LINE_BYTES,
    formats: step.formats,
    expects: step.expects,
  }));
  return { format: FORMAT, name: job.name, steps };
}

/** Reads the manifest in a bundle directory. */
export async function readManifest(bundle: string): Promise<Manifest> {
  const manifest: Manifest = JSON.parse(await readFile(join(bundle, MANIFEST_FILE), 'utf8'));
  if (manifest.format !== FORMAT)
    throw new RunError(`${bundle} was built by another version of Millrace. Build it again.`);
  return manifest;
}
