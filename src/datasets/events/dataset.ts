import { EVENT_TABLES } from '../../../jobs/behavior_tables/tables.ts';
import { omitErasure } from '../../events/erasure/erasure.ts';
import { selectMetrics } from '../../events/metrics/metric.ts';
import type { Dataset } from '../../pipeline/dataset.ts';
import { listRunsInUse } from '../../pipeline/publish/sync-target.ts';
import { formatChanges } from './changes/changes.ts';
import { RECURRING_CHECKS } from './checks/recurring/names.ts';
import { type EventsConfig, eventsConfigEntries } from './config.ts';
import { removeInputCopies } from './erase/input-copies.ts';
import { readErasureList } from './erase/list.ts';
import { getFingerprint } from './fingerprint.ts';
import type { EventsPlan } from './input/plan.ts';
import { jobsStage } from './jobs-stage.ts';
import { EVENT_SOURCE_FILE, EVENTS_TABLE } from './kept-events/names.ts';
import { eventsSchedule } from './nightly/schedule.ts';
import { type EventsRecord, formatSummary, listWarnings, readRecordFields, runRowsTable } from './record.ts';
import { pruneRemoteTables } from './remote-tables/storage.ts';
import { eventsReportSections } from './report/sections.ts';
import { ACCOUNTING_FILE, CHANGES_FILE, INPUTS_FILE, REJECTED_FILE } from './table-reader.ts';
import { JOBS_DIRECTORY } from './user-jobs/config.ts';
import { userJobsStage } from './user-jobs/stages.ts';
import { METRICS_DIRECTORY } from './user-metrics/naming.ts';
import { addUserMetrics } from './user-metrics/plan.ts';
import { MODELS_DIRECTORY } from './user-sql/config.ts';
import { hiveStage, sparkStage } from './warehouse/stages.ts';
import { hiveTarget } from './warehouse/target.ts';
import { readWholeDays, runDaysTable } from './whole-days-record.ts';

/** A shop's event log. */
export const eventsDataset: Dataset<EventsPlan, EventsConfig> = {
  name: 'events',
  configEntries: eventsConfigEntries,
  flags: {
    source: 'The kind of log [default: chosen from the header]',
    timezone: "IANA zone of days and hours [default: the source's]",
    from: 'First local day to keep, as YYYY-MM-DD',
    to: 'Last local day to keep, as YYYY-MM-DD',
  },

  tables: EVENT_TABLES,
  listTables: ({ settings }) => selectMetrics(EVENT_TABLES, settings),
  files: [ACCOUNTING_FILE, INPUTS_FILE, CHANGES_FILE, REJECTED_FILE, EVENT_SOURCE_FILE],
  localViews: [REJECTED_FILE],
  lazyViews: [
    {
      name: EVENTS_TABLE,
      writeParquet: async (request, file) => (await import('./kept-events/restore.ts')).restoreEvents(request, file),
    },
  ],
  userTableDirectories: [JOBS_DIRECTORY, METRICS_DIRECTORY, MODELS_DIRECTORY],

  createPlan: async (request) => addUserMetrics(await (await import('./plan-run.ts')).planRunEvents(request), request),
  createDemoPlan: async (request) =>
    addUserMetrics(await (await import('./create-plan.ts')).createDemoEventsPlan(request), request),
  describePlan: async (plan) => ({
    description: (await import('./input/plan.ts')).describePlan(plan),
    inputs: plan.files.map(({ name, bytes }) => ({ name, bytes })),
  }),
  getFingerprint,

  stages: [jobsStage, userJobsStage, hiveStage, sparkStage],
  acceptableChecks: RECURRING_CHECKS,
  publishTargets: [hiveTarget],
  commit: async (context) => (await import('./store/commit.ts')).commitStore(context, context.scratch),
  async cleanUp({ outputDirectory }, hadoop) {
    if (hadoop) await pruneRemoteTables(hadoop, listRunsInUse(outputDirectory));
    if (readErasureList(outputDirectory)) await removeInputCopies(outputDirectory, hadoop);
  },
  prepareRollback: async (session) => (await import('./erase/request.ts')).completePendingErasure(session),
  nightly: eventsSchedule,

  getRecordSettings: (plan, { gate }) => ({
    ...(plan && omitErasure(plan.settings)),
    windowInferred: plan?.windowInferred,
    gate,
  }),
  readRecordFields: async (directory, record) => ({
    ...(await readRecordFields(directory)),
    wholeDays: await readWholeDays(directory, record),
  }),
  formatSummary,
  listWarnings,
  formatChanges: async (before, after) =>
    formatChanges((await import('./changes/compare-runs.ts')).compareRuns(before, after)),
  getKeptRowCount: ({ rows }: EventsRecord) => rows?.kept,
  historyTables: [runRowsTable, runDaysTable],
  reportSections: eventsReportSections,
};
