import { InputError } from '../../../support/errors.ts';
import { checkEventAge, readNewestEventTime } from '../checks/recurring/event-age.ts';
import type { ScheduledEventsRun } from './inputs.ts';

/** Throws if the newest kept event in a run's directory is older than `nightly.maxAgeHours`. */
export function requireFreshEvents({ config, progress }: ScheduledEventsRun, directory: string): void {
  const { maxAgeHours = Number.POSITIVE_INFINITY } = config.nightly;
  const { status, actual, detail } = checkEventAge(readNewestEventTime(directory), Date.now() / 1000, maxAgeHours);
  if (status === 'failed') throw new InputError(detail);
  if (status === 'passed') progress.log(`The newest event is ${actual}.`);
}
