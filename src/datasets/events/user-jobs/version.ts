import { createHash } from 'node:crypto';
import { createReadStream, statSync } from 'node:fs';
import { join } from 'node:path';
import { findInputs } from '../../../storage/find-inputs.ts';
import { parseLocation } from '../../../storage/location.ts';
import { InputError } from '../../../support/errors.ts';
import type { EventsRunContext } from '../context.ts';
import { buildUserJobs, createScratchDirectory } from './build.ts';

/** A digest of the jobs' code with all that it imports, their side files, their local inputs' sizes and times, and the models. */
export async function hashUserCode(context: EventsRunContext): Promise<string> {
  const { models, checks } = context.config;
  const missing = [...models, ...checks.map(({ file }) => file)].find(
    (file) => !statSync(file, { throwIfNoEntry: false })?.isFile(),
  );
  if (missing !== undefined) throw new InputError(`The SQL file ${missing} is missing, or not a file.`);

  await using scratch = await createScratchDirectory(context);
  const digest = createHash('sha256');
  const files = [...models];
  for (const { bundle, sideFiles, input = [] } of await buildUserJobs(context, scratch.path)) {
    files.push(join(bundle, 'mapper.mjs'), ...Object.values(sideFiles));
    const localInputs = input.filter((address) => parseLocation(address).scheme === 'file');
    if (localInputs.length > 0) digest.update(JSON.stringify(await findInputs(localInputs, [], scratch.path)));
  }
  for (const file of files) for await (const chunk of createReadStream(file)) digest.update(chunk);
  return digest.digest('hex');
}
