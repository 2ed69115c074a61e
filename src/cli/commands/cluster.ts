import type { Argv, CommandModule } from 'yargs';

const importActions = () => import('../cluster-actions.ts');

const addServicesArgument = (yargs: Argv) =>
  yargs.positional('services', {
    type: 'string',
    array: true,
    default: [],
    describe: 'Services or groups, such as hadoop',
  });

export default {
  command: 'cluster',
  describe: 'Set up and run Hadoop, Hive, Spark, Trino, Superset and Airflow on this machine',
  builder: (yargs) =>
    yargs
      .command(
        'setup [services..]',
        'Install, configure and start the services',
        (command) =>
          addServicesArgument(command)
            .option('port', {
              type: 'string',
              array: true,
              nargs: 1,
              default: [],
              describe: 'Move a port: NAME=NUMBER',
            })
            .option('supervise', { type: 'boolean', describe: 'Then stay in the foreground, restarting what crashes' })
            .option('port-offset', { type: 'number', describe: 'Add this to every default port' })
            .option('memory', { type: 'number', describe: 'GiB to size the services for [default: the machine’s]' })
            .option('trusted-accounts', {
              type: 'string',
              describe: 'Other accounts that may connect: NAME,NAME or all',
            })
            .option('service-account', {
              type: 'string',
              describe: 'For root: the account that runs the services [default: millrace-cluster]',
            }),
        async (flags) => {
          const { runSetup, superviseUntilSignal } = await importActions();
          await runSetup(flags);
          if (flags.supervise) await superviseUntilSignal();
        },
      )
      .command(
        'start [services..]',
        'Start services, and wait until they respond',
        addServicesArgument,
        async ({ services }) => (await importActions()).runStart(services),
      )
      .command('stop [services..]', 'Stop services', addServicesArgument, async ({ services }) =>
        (await importActions()).runStop(services),
      )
      .command(
        'status [services..]',
        'Show health and addresses; exit 3 unless all are healthy',
        (command) => addServicesArgument(command).option('json', { type: 'boolean', describe: 'Print JSON' }),
        async ({ services, json }) => (await importActions()).printStatus(services, json),
      )
      .command(
        'logs [services..]',
        'Show the end of the services’ logs',
        (command) =>
          addServicesArgument(command)
            .option('lines', { alias: 'n', type: 'number', default: 50, describe: 'Lines of each log' })
            .option('follow', { alias: 'f', type: 'boolean', describe: 'Keep printing what is added' }),
        async ({ services, lines, follow }) => (await importActions()).printLogs(services, lines, follow),
      )
      .command(
        'env',
        'Print shell exports for hadoop, hdfs, yarn, mapred and spark-submit',
        (command) => command.option('minio', { type: 'boolean', describe: 'Add AWS variables with MinIO’s key' }),
        async ({ minio }) => (await importActions()).printEnvironment(minio),
      )
      .command('supervise', 'Run in the foreground, restarting what crashes', {}, async () =>
        (await importActions()).superviseUntilSignal(),
      )
      .command('systemd', 'Write a systemd user unit that keeps the cluster up', {}, async () =>
        (await importActions()).installSystemdUnit(),
      )
      .demandCommand(1, 'Name a cluster command.'),
  handler() {},
} satisfies CommandModule;
