import type { EventsStage } from './context.ts';
import { getTablesPath } from './remote-tables/storage.ts';

/** The TypeScript jobs, which compute every event table. */
export const jobsStage: EventsStage = {
  name: 'jobs',
  needs: [],
  async run(context) {
    const { plan, savePlan, hadoop, config } = context;
    const userMetrics = plan.metrics && (await import('./user-metrics/tables.ts'));
    (await import('./kept-events/source.ts')).writeEventSource(context);
    userMetrics?.createMetricsDirectory(context);
    const fieldCount = plan.settings.fields.length;
    const { computeEventTables } = await import('./compute/compute.ts');
    // The demo's input is new in each run.
    const outputDirectory = context.synthetic ? undefined : context.outputDirectory;
    const remoteOptions = hadoop && {
      maxLocalBytes: config.hadoop.maxCsvGigabytes * 1e9,
      remote: { hadoop, directory: getTablesPath(hadoop, context.id) },
    };
    const computeTables = () => computeEventTables({ ...context, ...remoteOptions, outputDirectory });
    let reuse = await computeTables();
    if (plan.settings.erasure && (await (await import('./erase/new-devices.ts')).addNewDevices(context)))
      reuse = await computeTables();
    await userMetrics?.writeMetricSchemas(context);
    if (plan.settings.fields.length > fieldCount) await savePlan();
    (await import('./changes/record-input.ts')).recordInput(context, reuse);
  },
  notes: async (context) =>
    context.plan.settings.erasure ? (await import('./erase/new-devices.ts')).describePendingErasure(context) : [],
  checks: async (context) => [
    ...(await (await import('./checks/checks.ts')).prepareEventChecks(context)),
    ...(context.plan.metrics ? await (await import('./user-metrics/tables.ts')).createUserMetricChecks(context) : []),
  ],
};
