import type { FileChanges } from '../../changes/compare-files.ts';
import type { InputManifest } from '../../changes/manifest.ts';
import type { EventTableReader } from '../../table-reader.ts';
import type { CheckContext } from '../context.ts';

/** What the checks of a recurring run read: a run that names the same inputs as the published one. */
export interface RecurringContext extends CheckContext {
  previous: EventTableReader;
  previousManifest: InputManifest;
  manifest: InputManifest;
  fileChanges: FileChanges;
}
