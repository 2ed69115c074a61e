import type { PublishTarget } from '../../../pipeline/publish/target.ts';

/** Hive's `ods`, `dwd` and `ads` views. */
export const hiveTarget: PublishTarget = {
  name: 'Hive',
  async sync(context, { dataSets: { events } }) {
    const { syncViews } = await import('./views.ts');
    await syncViews(context, events?.stages.includes('hive') ? events.run : undefined);
  },
  async prune({ hadoop }, keptRunIds) {
    const { removeRuns } = await import('./views.ts');
    await removeRuns(hadoop, keptRunIds);
  },
  async purge(context) {
    const { syncViews, removeRuns } = await import('./views.ts');
    await syncViews(context, undefined);
    await removeRuns(context.hadoop, new Set());
  },
};
