import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { EventSettings } from '../../../events/model.ts';
import type { RunRecord } from '../../../pipeline/runs/record.ts';
import { EventTableReader } from '../table-reader.ts';

/** The event tables that a report draws. They depend on the source, and on the version that computed them. */
export class ReportSource extends EventTableReader {
  /** Only `timezone` is known of tables that were copied from an earlier run. */
  readonly settings: Partial<EventSettings> & { timezone: string };

  constructor(directory: string, { settings, dataSets }: Pick<RunRecord, 'settings' | 'dataSets'>) {
    super(directory);
    const timezone = /time zone ([^\s,]+)/.exec(dataSets.events?.description)?.[1] ?? 'UTC';
    this.settings = { timezone, ...settings };
  }

  hasTable(name: string): boolean {
    return existsSync(join(this.directory, `${name}.csv`));
  }

  /** Whether any kept event has the behaviour. */
  hasBehavior(behavior: string): boolean {
    return this.readRows('reach').some((row) => row.behavior === behavior && row.events > 0);
  }
}
