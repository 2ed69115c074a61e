import type { DatasetSchedule } from '../../../pipeline/nightly/task.ts';
import type { EventsConfig } from '../config.ts';
import { getInputs, type ScheduledEventsRun } from './inputs.ts';

/** The event dataset's part in the scheduled run. */
export const eventsSchedule: DatasetSchedule<EventsConfig> = {
  findMissingInput: async (run) => findMissingInput(run),
  getFlags: ({ parameters: { from, to } }) => [...(from ? [`--from=${from}`] : []), ...(to ? [`--to=${to}`] : [])],
  // A file that arrived since the previous task restarts the run, which must not read it half written.
  beforeStage: (run) => waitForInput(run, { trustModifiedTimes: true }),
  inputTasks: [
    {
      id: 'wait_for_input',
      findSkipReason: findMissingInput,
      execute: (run) => waitForInput(run, { trustModifiedTimes: false }),
    },
  ],
  validationTasks: [
    {
      id: 'freshness',
      after: 'jobs',
      findSkipReason({ hasParameters, config }) {
        if (hasParameters) return 'A run with parameters may read events of any age.';
        return config.nightly.maxAgeHours === undefined ? 'No `nightly.maxAgeHours` is configured.' : undefined;
      },
      validate: async (run, directory) => (await import('./freshness.ts')).requireFreshEvents(run, directory),
    },
  ],
};

function findMissingInput(run: ScheduledEventsRun): string | undefined {
  return getInputs(run).length === 0 ? 'No `input` is configured.' : undefined;
}

async function waitForInput(run: ScheduledEventsRun, options: { trustModifiedTimes: boolean }): Promise<void> {
  await (await import('./wait-for-input.ts')).waitUntilUnchanged(run, options);
}
