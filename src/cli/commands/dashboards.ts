import type { CommandModule } from 'yargs';
import { OUTPUT_DIRECTORY_OPTION } from '../options.ts';
import { withSession } from '../session.ts';

export default {
  command: 'dashboards',
  describe: 'Show an output directory in Superset, and print the address',
  builder: (yargs) =>
    yargs.parserConfiguration({ 'duplicate-arguments-array': false }).options({
      out: OUTPUT_DIRECTORY_OPTION,
      import: { type: 'boolean', describe: "Import this version's dashboards, and restore deleted ones" },
    }),
  async handler({ config, out, import: importsAssets }) {
    const [{ requireCluster }, { getHttpAddress }, { importDashboards }, { showInDashboards }] = await Promise.all([
      import('../cluster-actions.ts'),
      import('../../cluster/home.ts'),
      import('../../cluster/services/superset.ts'),
      import('../../pipeline/dashboards.ts'),
    ]);
    const cluster = requireCluster();
    await withSession({ config, out, engine: 'hadoop' }, (session) => showInDashboards(session, cluster));
    if (importsAssets) await importDashboards(cluster, console.error);
    console.log(`${getHttpAddress(cluster, 'superset')}/dashboard/list/`);
    console.error('Log in as admin. To see the password: millrace password superset');
  },
} satisfies CommandModule<object, { config?: string; out?: string; import?: boolean }>;
