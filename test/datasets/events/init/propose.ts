import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { proposeConfig } from '../../../../src/datasets/events/init/propose-config.ts';
import { findInputs } from '../../../../src/storage/find-inputs.ts';
import { RemoteFiles } from '../../../../src/storage/remote-files.ts';
import { createDirectory } from '../../../support/cli.ts';

/** The proposal for one file, with its config parsed and its transform written. */
export async function propose(log) {
  const [directory, scratch] = [createDirectory({ log }), createDirectory()];
  const transformPath = join(scratch, 'starter.ts');
  const files = await findInputs([directory], [], scratch);
  const {
    config: text,
    transform,
    summary,
  } = await proposeConfig({ inputs: ['log'], files, remoteFiles: new RemoteFiles(), transformPath, scratch });
  if (transform) writeFileSync(transformPath, transform);
  return { text, summary, config: parse(text) };
}
