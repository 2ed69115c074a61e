import { basename, join } from 'node:path';
import * as v from 'valibot';
import type { Hadoop } from '../../engines/hadoop/hadoop.ts';
import { eventsConfig } from '../../events/config.ts';
import type { PlanRequest } from '../../pipeline/dataset.ts';
import type { EventsConfig } from './config.ts';
import { readErasureList } from './erase/list.ts';
import { openClusterInputStorage, openLocalInputStorage } from './input/input-storage.ts';
import { listOwnPaths } from './input/own-paths.ts';
import { type EventsPlan, type EventsRequest, planEvents } from './input/plan.ts';

const DEMO = { rows: 24_000, days: 35, seed: 1 };
const DEMO_DIRECTORY = 'synthetic-shop';

interface Request
  extends Pick<PlanRequest<EventsConfig>, 'inputs' | 'flags' | 'config' | 'startedAt' | 'scratch' | 'signal'>,
    Partial<Pick<PlanRequest, 'outputDirectory' | 'reusePlan'>> {
  /** On the `hadoop` engine: a connection that stays open until the plan's jobs have run. */
  hadoop?: Hadoop;
  /** On the `hadoop` engine, if there is none yet: opens a connection for the planning alone. */
  connect?(): Promise<Hadoop | undefined>;
  /** Where the local engine keeps downloads for the next plan. By default they are in `scratch`. */
  cacheDirectory?: string;
}

/** Plans the inputs of the command line, or else those of the config. Only the local engine downloads remote files. */
export async function createEventsPlan(request: Request): Promise<EventsPlan | undefined> {
  const { config, flags, hadoop, connect, cacheDirectory = join(request.scratch, 'inputs') } = request;
  const inputs = request.inputs.length > 0 ? request.inputs : config.input;
  if (inputs.length === 0) return undefined;
  await using storage =
    hadoop || connect ? await openClusterInputStorage(request, inputs) : openLocalInputStorage(request, cacheDirectory);
  const plan = await planFiles(request, {
    inputs,
    storage,
    ownPaths: listOwnPaths(config, flags),
    reusePlan: request.reusePlan,
  });
  return { ...plan, requestedSource: flags.source || undefined, namedInputs: inputs };
}

/** Writes a synthetic shop's export, and plans it with that shop's settings instead of the config's. */
export async function createDemoEventsPlan(request: Request): Promise<EventsPlan> {
  const { writeShopExport } = await import('../../events/synthetic/shop/export.ts');
  const { inputDirectory, config: shopConfig } = await writeShopExport(join(request.scratch, DEMO_DIRECTORY), DEMO);
  const unsetEntries = Object.fromEntries(Object.keys(eventsConfig).map((key) => [key, undefined]));
  const config = { ...request.config, ...unsetEntries, ...v.parse(v.object(eventsConfig), shopConfig) };
  const plan = await planFiles({ ...request, config }, { inputs: [inputDirectory] });
  return { ...plan, files: plan.files.map((file) => ({ ...file, name: join(DEMO_DIRECTORY, basename(file.name)) })) };
}

async function planFiles(
  { flags, config, startedAt, scratch, outputDirectory }: Request,
  files: Pick<EventsRequest, 'inputs' | 'storage' | 'ownPaths' | 'reusePlan'>,
): Promise<EventsPlan> {
  const { source, timezone, from, to } = flags as Record<string, string | undefined>;
  const list = outputDirectory && readErasureList(outputDirectory);
  const plan = await planEvents({ ...files, source, timezone, from, to, config, startedAt, scratch });
  if (list) plan.settings.erasure = list.erasure;
  return plan;
}
