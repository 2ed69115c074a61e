import * as v from 'valibot';
import { clusterConfig } from '../cluster/config.ts';
import { engineConfig } from '../engines/config.ts';
import { lakeConfig } from './lake/config.ts';
import { nightlyConfig } from './nightly/config.ts';

const positiveInteger = v.pipe(v.number(), v.integer(), v.minValue(1));

/** The entries of `millrace.yaml` that belong to no dataset. `verifiers` are the values that `skip` accepts. */
export function createPipelineConfig(verifiers: readonly string[]) {
  return {
    out: v.optional(v.pipe(v.string(), v.nonEmpty())),
    skip: v.optional(v.array(v.picklist(verifiers)), []),
    keep: v.optional(positiveInteger, 10),
    parallelStages: v.optional(positiveInteger),
    cluster: v.optional(clusterConfig, {}),
    lake: v.optional(lakeConfig, {}),
    nightly: v.optional(nightlyConfig, {}),
    ...engineConfig,
  };
}

/** The parsed values of a set of config entries. */
export type ParsedEntries<Entries extends v.ObjectEntries> = v.InferOutput<v.ObjectSchema<Entries, undefined>>;

/** The part of the config that the pipeline reads. Each dataset extends it with its own entries. */
export type Config = ParsedEntries<ReturnType<typeof createPipelineConfig>>;
