import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { type EventLogConfig, eventsConfig } from '../../../events/config.ts';
import { omitErasure } from '../../../events/erasure/erasure.ts';
import type { EventSettings } from '../../../events/model.ts';
import type { EventsRunContext } from '../context.ts';
import type { InputFile } from '../input/plan.ts';
import { EVENT_SOURCE_FILE } from './names.ts';

/** What identifies a run's input and settings. The events themselves are not stored with a run. */
export interface EventSource {
  synthetic: boolean;
  /** The value of `--source`. */
  requestedSource?: string;
  config: EventLogConfig;
  settings: EventSettings;
  transformDigest?: string;
  files: (Pick<InputFile, 'name' | 'original' | 'bytes' | 'modified'> & { changeTime?: number })[];
}

/** Stores a run's `EventSource` in its directory. */
export function writeEventSource({ plan, config, synthetic, directory }: EventsRunContext): void {
  const source: EventSource = {
    synthetic,
    requestedSource: plan.requestedSource,
    config: Object.fromEntries(Object.entries(config).filter(([key]) => key in eventsConfig)) as EventLogConfig,
    settings: omitErasure(plan.settings),
    transformDigest: plan.transform?.digest,
    files: plan.files.map(({ name, original, bytes, modified }) => {
      return { name, original, bytes, modified, changeTime: getChangeTime(original) };
    }),
  };
  mkdirSync(directory, { recursive: true });
  writeFileSync(join(directory, EVENT_SOURCE_FILE), `${JSON.stringify(source)}\n`);
}

/** The `EventSource` in a run's directory, unless the run had no event log or was made by version 0.1. */
export function readEventSource(directory: string): EventSource | undefined {
  const path = join(directory, EVENT_SOURCE_FILE);
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined;
}

/** A local file's inode change time, which an edit moves even if it keeps the size and the modification time. */
export function getChangeTime(address: string | undefined): number | undefined {
  return address && isAbsolute(address) ? statSync(address, { throwIfNoEntry: false })?.ctimeMs : undefined;
}
