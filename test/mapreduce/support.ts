import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { bundleJob } from '../../src/mapreduce/bundle/bundle-job.ts';
import { createDirectory } from '../support/cli.ts';

/** Builds a job's file, and gives the bundle's directory. */
export async function buildBundle(file) {
  const directory = createDirectory();
  await bundleJob({ file, root: dirname(file) }, directory);
  return directory;
}

export const buildFixture = (name) => buildBundle(join(import.meta.dirname, 'fixtures', name));

/** The lines of some part files, in order. */
export const readLines = (parts) => parts.flatMap((part) => readFileSync(part, 'utf8').split('\n').slice(0, -1));

/** Runs a bash script in a bundle's directory. It resolves whatever the exit status. */
export const runShell = (bundle, script, options = {}) =>
  execa('bash', ['-o', 'pipefail', '-c', script], { cwd: bundle, reject: false, ...options });

export const compareBytewise = (a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b));

/** The reference model of the probe job's output for one file. */
export function computeProbeOutput(name, text) {
  const found = [];
  let offset = 0;
  for (const range of text.split(/(?<=\n|\r(?!\n))/)) {
    if (range !== '') found.push(`${range.replace(/[\r\n]+$/, '')}\t${name}\t${offset}`);
    offset += Buffer.byteLength(range);
  }
  return found;
}
