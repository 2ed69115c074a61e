import { appendFileSync, mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { LocalClock } from '../../../events/clock.ts';
import { LineExpander } from '../../../events/lines.ts';
import { writeEntries } from '../../../events/metrics/entry-writer.ts';
import { finishTable } from '../../../events/metrics/finish-table.ts';
import type { Entry, Metric } from '../../../events/metrics/metric.ts';
import { UserAggregator } from '../../../events/metrics/user-aggregator.ts';
import { UserRowWriter } from '../../../events/metrics/user-rows.ts';
import { type EventSettings, hasMoney } from '../../../events/model.ts';
import { toMetricRow } from '../../../events/user-metrics/cells.ts';
import type { MetricRow } from '../../../events/user-metrics/definition.ts';
import { listBatches, type TestDictionaries, type TestEvent } from '../../../events/user-metrics/test-events.ts';
import { runCheck } from '../../../pipeline/gate/check.ts';
import { TableChecks } from '../../../pipeline/tables/checks.ts';
import { readTableRows } from '../../../pipeline/tables/read-rows.ts';
import { getTableFileName } from '../../../tables/lookup.ts';
import { createMetricChecks } from './checks.ts';

/** A metric's table, and the description of each check or warning that did not pass, by its name in the gate. */
export interface MetricTestResult {
  rows: MetricRow[];
  failedChecks: Record<string, string | undefined>;
}

/** Computes a metric's table from kept events, in this process. The default time zone is UTC. */
export async function runMetric(
  metric: Metric,
  events: readonly TestEvent[],
  overrides: Partial<EventSettings> = {},
): Promise<MetricTestResult> {
  using temporary = mkdtempDisposableSync(join(tmpdir(), 'millrace-'));
  const { path: directory } = temporary;
  const settings = { ...createSettings(events), ...overrides };
  const [entryFile, rowFile] = [join(directory, 'entries'), join(directory, 'rows')];
  for (const file of [entryFile, rowFile]) writeFileSync(file, '');
  const entries = foldEvents(metric, events, settings, new UserRowWriter((lines) => appendFileSync(rowFile, lines)));
  writeEntries(entries, (line) => appendFileSync(entryFile, line));
  const parts = { settings, unattributed: new Map(), entryFiles: [entryFile], rowFiles: [rowFile], scratch: directory };
  await finishTable(metric, parts, join(directory, getTableFileName(metric)));
  const checks = await Promise.all(
    createMetricChecks(metric, new TableChecks({ directory, scratch: directory })).map(runCheck),
  );
  const failures = checks.filter(({ status }) => status !== 'passed').map(({ name, detail }) => [name, detail]);
  return {
    rows: Array.from(readTableRows(directory, metric), (row) => toMetricRow(row, metric.columns)),
    failedChecks: Object.fromEntries(failures),
  };
}

function foldEvents(
  metric: Metric,
  events: readonly TestEvent[],
  settings: EventSettings,
  rows: UserRowWriter,
): Entry[] {
  const dictionaries: TestDictionaries = { userIds: [], eventNames: [], dimensions: settings.dimensions };
  const { userIds, eventNames } = dictionaries;
  const fold = metric.createFold({ settings, eventNames, getUserId: (user) => userIds[user], rows });
  const [clock, expander] = [new LocalClock(settings.timezone), new LineExpander()];
  const users = new UserAggregator(hasMoney(settings), (user) => fold.addUser?.(user));
  for (const batch of listBatches(events, dictionaries)) {
    clock.localize(batch);
    fold.addEvents?.(batch);
    fold.addLines?.(batch);
    expander.expand(batch, (lines) => fold.addLines?.(lines));
    users.addEvents(batch);
  }
  users.endUser();
  fold.endUsers?.();
  rows.flush();
  return [...fold.listEntries()];
}

/** The source maps the fields and dimensions that the events have. */
function createSettings(events: readonly TestEvent[]): EventSettings {
  const records: object[] = events.flatMap((event) => [event, ...(event.lines ?? [])]);
  const fields = ['eventId', 'order', 'price', 'quantity', 'amount'] as const;
  return {
    source: 'generic',
    timezone: 'UTC',
    startedAt: Math.floor(Date.now() / 1000),
    behaviors: {},
    ignored: [],
    timeFormat: 'auto',
    deduplicate: false,
    nullValues: [],
    dimensions: [...new Set(events.flatMap(({ dimensions = {} }) => Object.keys(dimensions)))],
    fields: fields.filter((field) => records.some((record) => field in record)),
    sessionTimeoutSeconds: 1800,
    funnels: [],
  };
}
