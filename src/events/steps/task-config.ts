import { createRequire } from 'node:module';
import type { Task } from '../../mapreduce/step.ts';
import type { Layout } from '../layout/layout.ts';
import type { EventSettings } from '../model.ts';
import type { Transform } from '../parse/transform.ts';
import type { EventSchema } from '../schema.ts';

/** The parameter that holds a `TaskConfig` as JSON. */
export const TASK_CONFIG_PARAM = 'events';
/** The side file with the bundle of the source's transform. */
export const TRANSFORM_FILE = 'transform.cjs';

/** What the driver passes to every task. A task in a shell pipe derives it from its first lines. */
export interface TaskConfig {
  settings: EventSettings;
  schema: EventSchema;
  /** A power of two. With one, identities are resolved in the same step. */
  partitionCount: number;
  /** By file path: its layout, and the name by which the user knows it. */
  files: Record<string, { layout: Layout; name: string }>;
  /** The input is the output of the job `link_identities`. */
  readsPages?: boolean;
  /** The input is records of the event store's segments. */
  storeInput?: StoreInput;
  /** The reducers also write the rows that they get as a segment. `unindexed` is only for a source without anonymous ids. */
  writesSegment?: 'indexed' | 'unindexed';
  /** See group/records.ts. */
  writesBinaryRecords?: boolean;
  /** `clean_events` writes whole batches for `fromEvents`, and not five columns. */
  writesBatches?: boolean;
}

/** Which stored rows a job takes. */
export interface StoreInput {
  fileIds: number[];
  /** Only the keys in `SELECTION_FILE`. Each partition then holds whole components, so it has every link that it needs. */
  hasSelection?: boolean;
  /** See store/previous.ts. */
  previousFileIds?: number[];
}

/** The driver's configuration, if there is a driver. */
export function readTaskConfig({ params }: Task): TaskConfig | undefined {
  return params[TASK_CONFIG_PARAM] ? JSON.parse(params[TASK_CONFIG_PARAM]) : undefined;
}

/** The default export of a transform's bundle. */
export function loadTransform(bundle: string): Transform {
  process.setSourceMapsEnabled(true);
  return createRequire(bundle)(bundle).default;
}
