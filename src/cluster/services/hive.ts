import { getHomePath } from '../home.ts';
import type { Service } from '../service.ts';
import { accountGuard } from '../software/account-guard.ts';
import { hadoop, java17 } from '../software/hadoop.ts';
import { hive } from '../software/hive.ts';
import { metastoreS3 } from '../software/metastore-s3.ts';
import { runStep } from '../supervisor/commands.ts';
import { getAddresses } from '../tools.ts';
import { createHadoopCommand } from './hadoop.ts';
import { createPsqlCommand, ensureDatabase, getDatabasePassword } from './postgres.ts';
import { probePort } from './probes.ts';

const CLASS_PATH = ['software/hive/exec.jar', 'software/hive/lib/*', 'conf/hive'];
const hiveDefaults = { group: 'hive', software: [java17, hadoop, hive, accountGuard], templates: ['hive'] };

/** The catalogue of tables that Hive, Spark and Trino share. */
export const metastore: Service = {
  ...hiveDefaults,
  name: 'metastore',
  software: [...hiveDefaults.software, metastoreS3],
  needs: ['postgres', 'datanode'],
  ports: { metastore: 9083 },
  daemon: {
    async prepare(cluster) {
      await ensureDatabase(cluster, 'metastore');
      const script = getHomePath(cluster, 'conf/hive/create-schema.sql');
      await runStep(cluster, 'metastore', createPsqlCommand(cluster, 'metastore', ['--file', script]));
    },
    command: (cluster) => ({
      ...createHadoopCommand(
        cluster,
        768,
        ['org.apache.hadoop.hive.metastore.HiveMetaStore'],
        [...CLASS_PATH, 'software/metastore-s3'],
      ),
      env: { METASTORE_PASSWORD: getDatabasePassword(cluster, 'metastore') },
    }),
    check: (cluster) => probePort(cluster, 'metastore'),
    address: (cluster) => getAddresses(cluster).metastore,
  },
};

/** Hive by JDBC. Each connection gets a Tez session on YARN, which ends with it. */
export const hiveserver2: Service = {
  ...hiveDefaults,
  name: 'hiveserver2',
  needs: ['metastore', 'nodemanager'],
  ports: { hiveserver2: 10_000 },
  daemon: {
    command: (cluster) =>
      createHadoopCommand(cluster, 1024, ['org.apache.hive.service.server.HiveServer2'], CLASS_PATH),
    check: (cluster) => probePort(cluster, 'hiveserver2'),
    address: (cluster) => getAddresses(cluster).hiveserver2,
  },
};
