import { RunError } from '../../support/errors.ts';
import { getHttpAddress } from '../home.ts';
import type { Service } from '../service.ts';
import { getAddresses } from '../tools.ts';
import { archiveHadoopClasses } from './class-archive.ts';
import { createHadoopCommand, hadoopDefaults } from './hadoop.ts';
import { getJson, getText, probePort } from './probes.ts';

const SERVER_PACKAGE = 'org.apache.hadoop.yarn.server';

interface Nodes {
  nodes: { node?: { id: string; state: string; healthReport: string }[] } | null;
}

/** YARN's scheduler and web page. */
export const resourcemanager: Service = {
  ...hadoopDefaults,
  name: 'resourcemanager',
  needs: [],
  ports: { resourcemanager: 8088, 'yarn-scheduler': 8030, 'yarn-tracker': 8031, yarn: 8032, 'yarn-admin': 8033 },
  daemon: {
    command: (cluster) => createHadoopCommand(cluster, 768, [`${SERVER_PACKAGE}.resourcemanager.ResourceManager`]),
    async check(cluster) {
      await getText(cluster, 'resourcemanager', '/ws/v1/cluster/info');
      await probePort(cluster, 'yarn');
    },
    address: (cluster) => getAddresses(cluster).resourcemanager,
  },
};

/** Runs YARN's containers. */
export const nodemanager: Service = { ...defineNodemanager('nodemanager', 0), warmUp: archiveHadoopClasses };

/** A second NodeManager, for testing jobs on several nodes. */
export const secondNodemanager: Service = { ...defineNodemanager('nodemanager2', 10), presence: 'spare' };

/** Finished jobs, with their counters and logs. */
export const jobhistory: Service = {
  ...hadoopDefaults,
  name: 'jobhistory',
  needs: ['datanode'],
  ports: { jobhistory: 19888, 'jobhistory-ipc': 10020, 'jobhistory-admin': 10033 },
  daemon: {
    command: (cluster) => createHadoopCommand(cluster, 512, ['org.apache.hadoop.mapreduce.v2.hs.JobHistoryServer']),
    async check(cluster) {
      await getText(cluster, 'jobhistory', '/ws/v1/history/info');
      await probePort(cluster, 'jobhistory-ipc');
    },
    address: (cluster) => getAddresses(cluster).jobhistory,
  },
};

function defineNodemanager(name: string, portOffset: number): Service {
  const ports = {
    [name]: 8042 + portOffset,
    [`${name}-ipc`]: 8041 + portOffset,
    [`${name}-localizer`]: 8040 + portOffset,
    [`${name}-shuffle`]: 13_562 + portOffset,
  };
  return {
    ...hadoopDefaults,
    name,
    // Containers fetch their files from HDFS, and leave their logs there.
    needs: ['resourcemanager', 'datanode'],
    ports,
    daemon: {
      command(cluster) {
        const [web, ipc, localizer, shuffle] = Object.keys(ports).map((port) => cluster.ports[port]);
        return createHadoopCommand(cluster, 512, [
          `${SERVER_PACKAGE}.nodemanager.NodeManager`,
          `-Dyarn.nodemanager.webapp.address=127.0.0.1:${web}`,
          `-Dyarn.nodemanager.address=127.0.0.1:${ipc}`,
          `-Dyarn.nodemanager.localizer.address=127.0.0.1:${localizer}`,
          `-Dmapreduce.shuffle.port=${shuffle}`,
          `-Dyarn.nodemanager.local-dirs=${cluster.home}/data/yarn/${name}`,
          `-Dyarn.nodemanager.log-dirs=${cluster.home}/logs/containers/${name}`,
        ]);
      },
      async check(cluster) {
        await getText(cluster, name, '/ws/v1/node/info');
        const { nodes } = await getJson<Nodes>(
          cluster,
          'resourcemanager',
          '/ws/v1/cluster/nodes?states=RUNNING,UNHEALTHY',
        );
        const node = nodes?.node?.find(({ id }) => id.endsWith(`:${cluster.ports[`${name}-ipc`]}`));
        if (node?.state !== 'RUNNING')
          throw new RunError(node?.healthReport ?? 'it has not registered with the ResourceManager');
      },
      address: (cluster) => getHttpAddress(cluster, name),
    },
  };
}
