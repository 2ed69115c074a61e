import * as v from 'valibot';
import { eventsConfig } from '../../events/config.ts';
import type { Config, ParsedEntries } from '../../pipeline/config.ts';
import { gateConfig } from './checks/config.ts';
import { inputPaths, jobsConfig } from './user-jobs/config.ts';
import { checksConfig, modelsConfig } from './user-sql/config.ts';

/** The event dataset's entries in `millrace.yaml`. */
export const eventsConfigEntries = {
  input: v.optional(inputPaths, []),
  ...eventsConfig,
  gate: v.optional(gateConfig, {}),
  jobs: v.optional(jobsConfig, []),
  metrics: v.optional(v.array(v.pipe(v.string(), v.nonEmpty())), []),
  models: v.optional(modelsConfig, []),
  checks: v.optional(checksConfig, []),
};

/** `file` is the path that the config was read from. */
export type EventsConfig = Config & ParsedEntries<typeof eventsConfigEntries> & { file?: string };
