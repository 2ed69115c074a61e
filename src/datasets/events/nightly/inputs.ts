import type { ScheduledRun } from '../../../pipeline/nightly/task.ts';
import { InputError } from '../../../support/errors.ts';
import type { EventsConfig } from '../config.ts';

export type ScheduledEventsRun = ScheduledRun<EventsConfig>;

/** The inputs of the trigger, or else those of the config. It throws if a scheduled run cannot read them. */
export function getInputs({ parameters, hasParameters, config }: ScheduledEventsRun): string[] {
  const inputs = parameters.input.length > 0 ? parameters.input : config.input;
  if (inputs.includes('-')) throw new InputError('A nightly run has no standard input. Name files instead of "-".');
  if (hasParameters && inputs.length === 0)
    throw new InputError('Dates were given, but no input, and the config names none.');
  return inputs;
}
