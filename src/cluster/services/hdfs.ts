import { existsSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { RunError } from '../../support/errors.ts';
import { type Cluster, getHomePath, getHttpAddress } from '../home.ts';
import type { Service } from '../service.ts';
import { runStep } from '../supervisor/commands.ts';
import { getAddresses } from '../tools.ts';
import { createHadoopCommand, hadoopDefaults } from './hadoop.ts';
import { getJson } from './probes.ts';

const NAMENODE_CLASS = 'org.apache.hadoop.hdfs.server.namenode.NameNode';

/** HDFS's namespace, its web interface and WebHDFS. */
export const namenode: Service = {
  ...hadoopDefaults,
  name: 'namenode',
  needs: [],
  ports: { hdfs: 8020, namenode: 9870 },
  daemon: {
    prepare: ensureFormatted,
    command: (cluster) => createHadoopCommand(cluster, 1024, [NAMENODE_CLASS]),
    async check(cluster) {
      const { State } = await readBean<{ State: string }>(cluster, 'namenode', 'NameNode,name=NameNodeStatus');
      if (State !== 'active') throw new RunError(`it is ${State}`);
      return (await readNamenodeInfo(cluster)).Safemode && 'in safe mode';
    },
    address: (cluster) => getAddresses(cluster).namenode,
  },
};

/** HDFS's blocks. It counts as ready once files can be written. */
export const datanode: Service = {
  ...hadoopDefaults,
  name: 'datanode',
  needs: ['namenode'],
  ports: { datanode: 9864, 'datanode-transfer': 9866, 'datanode-ipc': 9867 },
  daemon: {
    command: (cluster) => createHadoopCommand(cluster, 512, ['org.apache.hadoop.hdfs.server.datanode.DataNode']),
    async check(cluster) {
      const datanodeInfo = await readBean<{ BPServiceActorInfo: string }>(
        cluster,
        'datanode',
        'DataNode,name=DataNodeInfo',
      );
      const { LiveNodes, Safemode } = await readNamenodeInfo(cluster);
      const isRegistered = datanodeInfo.BPServiceActorInfo.includes('RUNNING') && LiveNodes !== '{}';
      if (!isRegistered) throw new RunError('it has not registered with the NameNode');
      // Safe mode that an operator or a full disk turned on does not end automatically.
      if (Safemode.includes('turned off automatically')) throw new RunError(Safemode);
    },
    address: (cluster) => getHttpAddress(cluster, 'datanode'),
  },
};

/** Formats a temporary directory and renames it, so that no existing directory is ever formatted. */
async function ensureFormatted(cluster: Cluster): Promise<void> {
  const [nameDirectory, temporaryDirectory, blockDirectory] = ['name', 'name.new', 'data'].map((part) =>
    getHomePath(cluster, 'data/hdfs', part),
  );
  if (existsSync(nameDirectory)) return;
  if (existsSync(blockDirectory)) {
    throw new RunError(
      `HDFS has blocks in ${blockDirectory}, but ${nameDirectory} is missing. Restore it, or remove both to start empty.`,
    );
  }
  await rm(temporaryDirectory, { recursive: true, force: true });
  const formatArguments = [
    NAMENODE_CLASS,
    `-Ddfs.namenode.name.dir=file://${temporaryDirectory}`,
    '-format',
    '-nonInteractive',
  ];
  await runStep(cluster, 'namenode', createHadoopCommand(cluster, 256, formatArguments));
  await rename(temporaryDirectory, nameDirectory);
}

function readNamenodeInfo(cluster: Cluster): Promise<{ Safemode: string; LiveNodes: string }> {
  return readBean(cluster, 'namenode', 'NameNode,name=NameNodeInfo');
}

async function readBean<Bean>(cluster: Cluster, port: string, name: string): Promise<Bean> {
  const { beans } = await getJson<{ beans: Bean[] }>(cluster, port, `/jmx?qry=Hadoop:service=${name}`);
  if (beans.length === 0) throw new RunError('it is still starting');
  return beans[0];
}
