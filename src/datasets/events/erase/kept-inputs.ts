import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Hadoop } from '../../../engines/hadoop/hadoop.ts';
import type { CommandContext } from '../../../pipeline/context.ts';
import { listRuns } from '../../../pipeline/runs/history.ts';
import { outputPaths } from '../../../pipeline/runs/layout.ts';
import { isRemoteAddress } from '../../../storage/location.ts';
import { InputError } from '../../../support/errors.ts';
import { formatList } from '../../../support/format.ts';
import type { EventsConfig } from '../config.ts';
import type { EventsPlan } from '../input/plan.ts';
import { planEventSource } from '../kept-events/plan-source.ts';
import { readEventSource } from '../kept-events/source.ts';

/**
 * Plans the kept runs' input files that have anonymous ids, each with the settings of the newest run that read it.
 * `connect` is called for remote files, which a cluster reads in place. `unreadable` describes the files that can no longer be read.
 */
export async function planKeptInputs(
  context: CommandContext<EventsConfig>,
  scratch: string,
  connect: () => Promise<Hadoop | undefined>,
): Promise<{ plans: EventsPlan[]; unreadable: string[] }> {
  const plans: EventsPlan[] = [];
  const unreadable: string[] = [];
  const seen = new Set<string>();
  for (const { id } of listRuns(context.outputDirectory)) {
    const directory = outputPaths.run(context.outputDirectory, id);
    const source = readEventSource(directory);
    if (!source?.settings.fields.includes('anonymous')) continue;
    const getIdentity = ({ name, original }: (typeof source.files)[number]) => (!source.synthetic && original) || name;
    const files = source.files.filter((file) => !seen.has(getIdentity(file)));
    for (const file of files) seen.add(getIdentity(file));
    const { available = [], missing = [] } = Object.groupBy(files, ({ original }) =>
      source.synthetic || (original && (isRemoteAddress(original) || existsSync(original))) ? 'available' : 'missing',
    );
    unreadable.push(...missing.map(({ name }) => name));
    if (available.length === 0) continue;
    try {
      const hadoop = available.some(({ original = '' }) => isRemoteAddress(original)) ? await connect() : undefined;
      const request = { ...context, hadoop, directory, scratch: join(scratch, id) };
      plans.push(await planEventSource({ ...source, files: available }, request));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      unreadable.push(`${formatList(available.map(({ name }) => name))} (${error.message})`);
    }
  }
  return { plans, unreadable };
}
