import type { CommandModule } from 'yargs';

export default {
  command: 'password <service>',
  describe: 'Print the generated password of a service’s user admin',
  builder: (yargs) => yargs.positional('service', { choices: ['superset', 'airflow'], demandOption: true }),
  async handler({ service }) {
    const [{ requireCluster }, { getInstalledServices }, { getSecret }] = await Promise.all([
      import('../cluster-actions.ts'),
      import('../../cluster/catalog.ts'),
      import('../../cluster/secrets.ts'),
    ]);
    const cluster = requireCluster();
    getInstalledServices(cluster, [service]);
    console.log(getSecret(cluster, `${service}-admin`));
  },
} satisfies CommandModule<object, { service: string }>;
