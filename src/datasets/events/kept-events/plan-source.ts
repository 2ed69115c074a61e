import { eventsConfig } from '../../../events/config.ts';
import type { LazyViewRequest } from '../../../pipeline/dataset.ts';
import type { EventsConfig } from '../config.ts';
import { createDemoEventsPlan, createEventsPlan } from '../create-plan.ts';
import type { EventsPlan } from '../input/plan.ts';
import type { EventSource } from './source.ts';

/** Plans a stored run's input files as they are now, with that run's settings and the current list of erased ids. */
export async function planEventSource(
  source: EventSource,
  request: LazyViewRequest<EventsConfig>,
): Promise<EventsPlan> {
  const { settings, files } = source;
  const { timezone, from, to, startedAt } = settings;
  const createPlan = source.synthetic ? createDemoEventsPlan : createEventsPlan;
  const plan = (await createPlan({
    ...request,
    inputs: files.flatMap(({ original }) => original ?? []),
    // A setting that the run did not have must not come from today's config.
    config: { ...omitEventLogEntries(request.config), ...source.config, exclude: [] },
    flags: { source: source.requestedSource, timezone, from, to },
    startedAt,
  })) as EventsPlan;
  return { ...plan, settings: { ...settings, erasure: plan.settings.erasure } };
}

function omitEventLogEntries(config: EventsConfig): EventsConfig {
  return Object.fromEntries(Object.entries(config).filter(([key]) => !(key in eventsConfig))) as EventsConfig;
}
